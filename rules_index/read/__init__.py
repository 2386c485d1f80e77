"""A file, in any format, to blocks of text in reading order."""

import re

from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.model.blocks import Block, Reading
from rules_index.model.unread import MARK
from rules_index.progress import Progress, silent
from rules_index.read import detect, limits
from rules_index.read.symbols import without_private_characters

DOCUMENT_SUFFIXES = frozenset(
    suffix
    for suffixes in (
        ".pdf .html .htm .xhtml .mhtml .mht .epub",
        ".docx .odt .rtf .md .markdown .txt .text .eml .mbox",
        ".csv .tsv .xlsx .xlsm .xls .ods .cbz",
    )
    for suffix in suffixes.split()
)
ARCHIVE_SUFFIXES = frozenset({".zip", ".vmod", ".vmdx"})
SUFFIXES = DOCUMENT_SUFFIXES | ARCHIVE_SUFFIXES | frozenset(detect.PICTURE_SUFFIXES)
"""The files that are looked at in a folder. A file that is named outright may be called anything."""
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Where there is no formatting, as on a forum, a word is struck out with a stroke after each letter.
_STROKE = re.compile(r"[\u0335\u0336]")
_STRUCK = re.compile(rf"(?:.{_STROKE.pattern})+ ?")


def read_document(content: bytes, name: str, progress: Progress = silent) -> Reading:
    """Read a file, whose format is told from its content. `name` is for messages."""
    return _Reader(progress).read(content, name)


class _Reader:
    """Reads one file, and any files within it.

    Each format's libraries are slow to load, so only the one that is needed is imported.
    """

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._depth = self._files = 0

    def read(self, content: bytes, name: str) -> Reading:
        from rules_index.read.markup import left_out

        limits.check_bytes(len(content), name)
        self._files += 1
        if self._depth > limits.MAX_ARCHIVE_DEPTH or self._files > limits.MAX_ARCHIVE_DOCUMENTS:
            raise limits.too_large(name, "too many files within files")
        self._depth += 1
        try:
            reading = self._by_container(content, name)
        finally:
            self._depth -= 1
        limits.check_characters(sum(len(block.text) for block in reading.blocks), name)
        struck = [_STROKE.sub("", words) for block in reading.blocks for words in _struck_in(block.text)]
        blocks = tuple(map(_printable_block, reading.blocks))
        shown = [block.text for block in blocks if block.place != "furniture"]
        if not any(MARK.sub("", text).strip() for text in shown):
            raise detect.empty(name, only_marks=bool(shown))
        return replace(reading, blocks=blocks, doubts=reading.doubts + left_out(struck))

    def _by_container(self, content: bytes, name: str) -> Reading:
        container = detect.container_of(content, name)
        if container in ("text", "rtf", "mail") and len(content) > limits.MAX_MARKUP_BYTES:
            most = limits.MAX_MARKUP_BYTES // limits.MEGABYTE
            raise limits.too_large(name, f"more than {most} MB of text and markup")
        match container:
            case "pdf":
                from rules_index.read.pdf import read_pdf

                return read_pdf(content, name, self._progress)
            case "zip":
                return self._zip(content, name)
            case "rtf":
                from rules_index.read.rtf import read_rtf

                return read_rtf(content, name)
            case "xls":
                from rules_index.read.sheets.xls import read_xls

                return read_xls(content, name)
            case "picture":
                from rules_index.read.photographs import read_photographs

                return read_photographs(content, name, self._progress)
            case "mail":
                from rules_index.read.mail import read_mail

                return read_mail(content, name, _read_decoded)
            case "text":
                return _read_text(content, name)

    def _zip(self, content: bytes, name: str) -> Reading:
        from rules_index.read.packed import Packed

        packed = Packed(content, name)
        match detect.zip_format_of(packed.members, name):
            case "docx":
                from rules_index.read.docx import read_docx

                packed.what = "docx"
                return read_docx(packed, self.read)
            case "xlsx":
                from rules_index.read.sheets.xlsx import read_xlsx

                packed.what = "spreadsheet"
                return read_xlsx(content, packed)
            case "opendocument":
                from rules_index.read.opendocument import read_opendocument

                packed.what = "OpenDocument file"
                return read_opendocument(packed)
            case "epub":
                from rules_index.read.epub import read_epub

                packed.what = "e-book"
                return read_epub(packed)
            case "pictures":
                from rules_index.read.photographs import read_photographs

                return read_photographs(content, name, self._progress)
            case "archive":
                raise UmpireError(
                    "unsupported-format",
                    f"{name} is an archive within a document. Save it, and add it by itself.",
                )


def _read_text(content: bytes, name: str) -> Reading:
    from rules_index.read.decode import decode_text

    if content.isascii() and not any(sign in content[:4096] for sign in (b"<", b"\0")):
        # A byte is a character here, so there is no need to decode it before refusing.
        limits.check_characters(len(content), name)
    decoded = decode_text(content, name)
    reading = _read_decoded(decoded.text, name)
    return replace(reading, doubts=decoded.doubts + reading.doubts)


def _read_decoded(text: str, name: str) -> Reading:
    from rules_index.read.sheets.delimited import read_delimited

    if len(text) <= limits.MAX_CHARACTERS and (sheet := read_delimited(text, name)):
        return sheet
    form = detect.text_format_of(text, name)
    if form == "html":
        from rules_index.read.html import read_html

        return read_html(text, name)
    limits.check_characters(len(text), name)
    if form == "markdown":
        from rules_index.read.markdown import read_markdown

        return read_markdown(text, name)
    from rules_index.read.text import read_text

    return Reading(tuple(read_text(text)), form)


def _printable_block(block: Block) -> Block:
    """A list's label or a packed file's name reaches the text by ways that a reader does not clean."""
    if (text := _printable(block.text)) == block.text:
        return block
    rows = tuple(tuple(map(_printable, row)) for row in block.rows)
    return replace(block, text=text, rows=rows, bold=len(_printable(block.text[: block.bold])))


def _printable(text: str) -> str:
    text = _STRUCK.sub("", text).strip() if _STROKE.search(text) else text
    return without_private_characters(_CONTROL.sub("", text))


def _struck_in(text: str) -> list[str]:
    return [words.strip() for words in _STRUCK.findall(text)] if _STROKE.search(text) else []
