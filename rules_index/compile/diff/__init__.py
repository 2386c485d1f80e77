"""What changed between two editions of a book, case by case. A change of layout alone is no change."""

import re
from collections.abc import Iterator

from rules_index.compile.diff.pairing import pair_sections
from rules_index.compile.diff.redlines import Edition, redline, wording_of
from rules_index.compile.words import is_listing
from rules_index.model.amendment import Stretch
from rules_index.model.difference import ChangeKind, Difference
from rules_index.model.document import Document, Section
from rules_index.model.text import plain_text

# "7.1 Stacking . . . . 8", or the same as a table's row.
_CONTENTS_LINE = re.compile(r"^\W*(?:[IVX]+\.|\d+(?:\.\d+)*) (?>.*?[A-Za-z]{3}).*[ |.]\d{1,3}$")
_FEWEST_LISTED = 6


def diff_editions(old: Document, new: Document) -> list[Difference]:
    """In the new edition's order, with each removed case after the one that it used to follow."""
    return list(_differences(Edition(old), Edition(new)))


def _differences(old: Edition, new: Edition) -> Iterator[Difference]:
    for before, after in pair_sections(old.sections, new.sections):
        if before and after:
            stretches = redline(old, before, new, after)
            renumbered = before.number and after.number and before.number != after.number
            if renumbered or (any(each.change != "kept" for each in stretches) and not _is_contents(after)):
                change: ChangeKind = "renumbered" if renumbered else "reworded"
                yield Difference(after.number, before.number, change, stretches, after.title, after.source)
        elif after and not old.prints_elsewhere(after) and not _is_contents(after):
            added = (Stretch(wording_of(after), "added"),)
            yield Difference(after.number, None, "added", added, after.title, after.source)
        elif before and not new.prints_elsewhere(before) and not _is_contents(before):
            removed = (Stretch(wording_of(before), "removed"),)
            yield Difference(before.number, before.number, "removed", removed, before.title, before.source)


def _is_contents(section: Section) -> bool:
    """A list of page numbers changes with every reflow. A glossary under the same heading does not."""
    lines = plain_text(section.paragraphs).split("\n")
    listed = sum(bool(_CONTENTS_LINE.search(line)) for line in lines)
    if not section.number and listed >= _FEWEST_LISTED and 2 * listed > len(lines):
        return True
    return is_listing(section.title) and "glossary" not in section.title.lower()
