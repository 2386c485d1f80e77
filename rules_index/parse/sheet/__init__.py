"""The amendments and rulings in a file's errata, Q&A, variant and house-rule parts."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.amendment import Amendment
from rules_index.model.blocks import Block
from rules_index.model.document import Part
from rules_index.model.ruling import Ruling
from rules_index.model.source import Kind, Source
from rules_index.parse.amendments import read_amendments
from rules_index.parse.kinds import has_own_cases
from rules_index.parse.masthead import is_heading
from rules_index.parse.rulings import Thread
from rules_index.parse.sheet.cutting import SheetEntry, cut_entries


class Sheets(Struct, frozen=True):
    parts: list[Part]
    """What is left for the outline."""
    amendments: list[Amendment]
    """Their ids are still empty."""
    rulings: list[Ruling]
    doubts: tuple[str, ...] = ()


def read_sheets(parts: Sequence[Part], source: Source, overruled: bool) -> Sheets:
    """`source` has the document's kind. Unless that was `overruled`, an entry's form gives it its own."""
    reader = _Reader(source, overruled)
    rest = [reader.take(part) for part in parts]
    count = reader.unanswered
    doubts = (f"No answer was found to {count} question{'s' * (count > 1)}.",) if count else ()
    return Sheets(rest, reader.amendments, reader.thread.rulings(), doubts)


class _Reader:
    def __init__(self, source: Source, overruled: bool) -> None:
        self.amendments: list[Amendment] = []
        self.thread = Thread()
        self.unanswered = 0
        self._source, self._overruled = source, overruled

    def take(self, part: Part) -> Part:
        """Takes the entries out of a part, and gives back the rest."""
        # An amendment among a book's optional rules stays there, to be switched with them.
        if part.kind in ("rules", "aid") or (part.kind == "optional" != self._source.kind):
            return part
        own_cases = part.kind == "optional" or (
            part.kind in ("variant", "house") and has_own_cases(part.blocks)
        )
        entries = cut_entries(part.blocks, part.kind, own_cases)
        rest: list[Block] = []
        for entry, following in zip(entries, [*entries[1:], None], strict=True):
            if entry.form == "amendment":
                source = self._source_of(entry, part.kind, "errata")
                self.amendments += read_amendments(entry.head, entry.blocks, source)
            elif entry.form == "exchange":
                rest += self._take_exchange(entry, following, part.kind)
            elif not _only_heads(entry, following):
                rest += entry.blocks
        return Part(part.kind, tuple(rest))

    def _take_exchange(self, entry: SheetEntry, following: SheetEntry | None, kind: Kind) -> list[Block]:
        """A question that nobody answered is given back as an aside: it is kept, but is no rule."""
        # "Try the following:" makes the amendment after it part of the answer.
        offered = following.head.cases if following and entry.turns[-1].text.endswith(":") else ()
        source = self._source_of(entry, kind, "qa")
        if self.thread.add(entry.turns, (*entry.head.cases, *offered), entry.head.subject, source):
            return []
        self.unanswered += 1
        return [Block(block.text, place="sidebar", page=block.page) for block in entry.blocks]

    def _source_of(self, entry: SheetEntry, part: Kind, usual: Kind) -> Source:
        kind = usual if part in ("errata", "qa") and not self._overruled else part
        return replace(self._source, kind=kind, page=entry.page)


def _only_heads(entry: SheetEntry, following: SheetEntry | None) -> bool:
    """Whether it is a heading with nothing under it but entries."""
    bare = len(entry.blocks) == 1 and is_heading(entry.blocks[0])
    return bare and following is not None and following.form != "prose"
