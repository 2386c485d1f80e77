"""OpenDocument files, as LibreOffice and Google Docs save them: text (.odt) and spreadsheets (.ods)."""

from rules_index.model.blocks import Reading
from rules_index.read import limits
from rules_index.read.detect import password_protected, unsupported
from rules_index.read.draft import comments_left_out
from rules_index.read.markup import left_out, with_relative_sizes
from rules_index.read.opendocument.runs import Runs
from rules_index.read.opendocument.spreadsheet import read_spreadsheet
from rules_index.read.opendocument.styles import OFFICE, TEXT, Styles
from rules_index.read.opendocument.text import TextReader
from rules_index.read.packed import Packed


def read_opendocument(packed: Packed) -> Reading:
    if next(packed.xml("META-INF/manifest.xml").iter("{*}encryption-data"), None) is not None:
        raise password_protected(packed.name)
    content = packed.xml("content.xml")
    limits.check_characters(sum(map(len, content.itertext())), packed.name)
    styles = Styles(packed.xml("styles.xml"), content)
    if (sheets := content.find(f"{OFFICE}body/{OFFICE}spreadsheet")) is not None:
        return read_spreadsheet(sheets, styles, Runs(packed, styles, paged=False), packed.name)
    if (text := content.find(f"{OFFICE}body/{OFFICE}text")) is None:
        raise unsupported(packed.name, "a slide show or a drawing", "Save it as PDF, and add that")
    runs = Runs(packed, styles, paged=text.get(TEXT + "use-soft-page-breaks") == "true")
    reader = TextReader(styles, runs)
    blocks = reader.blocks(text)
    doubts = (*left_out([block.text for block in reader.unread]), *comments_left_out(runs.comments))
    return Reading(with_relative_sizes(blocks + reader.unread), "odt", doubts)
