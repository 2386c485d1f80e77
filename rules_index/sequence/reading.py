"""Reading the entries that stand under, or follow, a heading such as "Sequence of Play"."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from rules_index.compile.words import topic
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.text import Paragraph
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import sentences
from rules_index.sequence.entries import ListedStep, marks_of, read_entry
from rules_index.sequence.excerpts import line_of
from rules_index.sequence.links import UNITS, name_key
from rules_index.sequence.nesting import DEEPEST, Nest

_ORDERED = re.compile(r"\b(?:order|sequence|steps|segments|phases|procedure|stages)\b", re.IGNORECASE)
_LISTED = re.compile(r"\b(?:phases|segments|steps|stages)\b[^.:]{0,60}[:(—] ?(?P<list>[^.:()]{10,300})")
_BARE_LIST = re.compile(r"(?P<list>(?:[A-Z][\w -]{1,30}, ){2,12}(?:and |then )?[A-Z][\w -]{1,30})\.?")
_LINKING = re.compile(
    r"^(?:(?:first|next|then|finally|lastly)(?:,? (?=the |an? |[A-Z])|$))?(?:(?:the|an?) )?"
)
_PHASE_NAME = re.compile(r"\b(?:(?!The |An? )[A-Z][\w-]{1,20} ){1,3}Phase\b")
_TURN_OF_PHASES = re.compile(
    r"\bturn (?:has|consists of|is (?:divided into|made up of|composed of)|(?:begins|starts) with)\b", re.I
)
_PREAMBLE = re.compile(r"general(?: rules?)?|overview|introduction|(?:the )?game.turn", re.IGNORECASE)
_IN_THIS_ORDER = re.compile(r"\bphases,? in (?:this|the following) order:", re.IGNORECASE)
_MOST_OPENING_CASES = 4
_MOST_LINES = 600
_INTERRUPTIONS = 3
"""How many other headings in a row, such as a player aid's boxes, may stand between two phases."""


def entries_under(book: Rulebook, case: Case, start: int = 0) -> list[ListedStep]:
    """Those of a case, from this paragraph on, and of its sub-cases."""
    reader = _Reader(book)
    reader.read_text(case, (case.paragraphs or ())[start:], None)
    if len(reader.nest.entries) < 2:
        reader = _Reader(book)
        reader.read_children(case, None)
    return reader.nest.entries if len(reader.nest.entries) > 1 else _plain_list(case, start)


def entries_after(book: Rulebook, case: Case) -> list[ListedStep]:
    """Where the phases are headings in their own right, which follow this one."""
    reader = _Reader(book)
    misses = 0
    inside: set[str | None] = {case.id}
    place = book.cases.index(case)
    for other in book.cases[place + 1 : place + _MOST_LINES]:
        if other.source.document != case.source.document or misses > _INTERRUPTIONS:
            break
        if other.parent in inside:
            inside.add(other.id)
            continue
        entry, tops = _heading(other), reader.nest.entries
        if entry and any(name_key(entry.title) == name_key(top.title) for top in tops):
            break
        if entry and entry.rank is not None and (not tops or entry.rank <= (tops[0].rank or 0)):
            del reader.nest.open[1:]
            if tops and tops[0].marks and not other.number and not reader.nest.continues(entry):
                break
            reader.read_case(entry, 0)
            inside.add(other.id)
            misses = 0
        else:
            misses += other.parent == case.parent or other.parent is None
    return reader.nest.entries


def entries_headed(book: Rulebook, cases: Sequence[Case]) -> list[ListedStep]:
    reader = _Reader(book)
    for case in cases:
        if entry := _heading(case):
            reader.read_case(entry, 0)
    return reader.nest.entries


def _heading(case: Case) -> ListedStep | None:
    first = next(iter(case.paragraphs or ()), None)
    if not case.title and not first:
        return None
    entry = read_entry(
        case.title or (first.text if first else ""), case, case.source, heading=bool(case.title)
    )
    if case.number and (label := re.search(r"(?:\(([a-z])\)|\)([ivx]+))$", case.number)):
        entry.marks = marks_of(label[1] or label[2])
    elif case.number and case.number.isdigit():
        entry.marks = marks_of(case.number)
    return entry


class _Reader:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.nest = Nest()
        self._lines = 0

    def read_case(self, entry: ListedStep, floor: int) -> None:
        """A heading stands where the book's outline puts it."""
        if floor <= DEEPEST:
            found = self.nest.continues(entry)
            entry.mark = found[1] if found else min(entry.marks, key=lambda mark: mark[1], default=None)
            self.nest.put(entry, min(floor, len(self.nest.open)))
            paragraphs = entry.case.paragraphs or ()
            self.read_text(entry.case, paragraphs if entry.heading else paragraphs[1:], entry)
            self.read_children(entry.case, entry)

    def read_children(self, case: Case, holder: ListedStep | None) -> None:
        children = (child for child in self._book.children(case) if not _PREAMBLE.fullmatch(child.title))
        entries = [entry for child in children if (entry := _heading(child))]
        named = [entry for entry in entries if entry.rank is not None or entry.marks]
        if holder and (holder.entries or (len(named) == 1 and not named[0].marks)):
            return
        if holder and named and all(find_citations(entry.title) for entry in entries):
            named = entries  # a player aid, which gives each step its rule
        floor = self._floor(holder)
        outermost = min((entry.rank for entry in named if entry.rank is not None), default=0)
        for entry in named if named or holder else [entry for entry in entries if entry.titled]:
            # Where the outline is flat, segments still belong to the phase before them.
            inner = (entry.rank or 0) > outermost > 1 and len(self.nest.open) > floor
            inner = inner and self.nest.open[floor].rank == outermost
            if not holder or name_key(entry.title) != name_key(holder.title):
                self.read_case(entry, floor + inner)

    def read_text(self, case: Case, paragraphs: Sequence[Paragraph], holder: ListedStep | None) -> None:
        floor, taking = self._floor(holder), holder
        bullets = _step_bullets(case, paragraphs[:_MOST_LINES])
        for line, paragraph in _lines(paragraphs):
            self._lines += 1
            if self._lines > _MOST_LINES:
                return
            source = replace(case.source, page=paragraph.page or case.source.page)
            entry = read_entry(line, case, source, heading=paragraph.role == "subheading")
            entry.heading = False
            if line in bullets and paragraph.depth <= 1:
                entry.marks = [("•", bullets.index(line) + 1)]
            # In a phase's own chapter, a list of sentences is as likely to be of rules as of steps.
            wanted = (
                not holder
                or entry.titled
                or self.nest.continues(entry)
                or _ORDERED.search("".join(holder.text[-1:]))
            )
            if (entry.rank is not None or (entry.marks and wanted)) and self._add(entry, floor, holder):
                taking = entry
            elif paragraph.role == "subheading":
                taking = None
            elif taking:
                taking.text.append(line if paragraph.table else line_of(paragraph))

    def _add(self, entry: ListedStep, floor: int, holder: ListedStep | None) -> bool:
        if holder and name_key(entry.title) == name_key(holder.title):
            return False
        # A lone "Winter Turn" at the foot of the last phase's text follows that phase.
        outranks = holder and entry.rank is not None and holder.rank is not None and entry.rank < holder.rank
        found = self.nest.continues(entry)
        neighbour = found and found[0] == floor - 1 and entry.rank is not None
        if neighbour or (outranks and not entry.text and not entry.marks):
            return self.nest.add(entry, floor - 1)
        return not outranks and self.nest.add(entry, min(floor, len(self.nest.open)))

    def _floor(self, holder: ListedStep | None) -> int:
        return next((depth + 1 for depth, held in enumerate(self.nest.open) if held is holder), 0)


def _step_bullets(case: Case, paragraphs: Sequence[Paragraph]) -> list[str]:
    """The titled bullets of a list in which most are phases or segments: the rest are steps too."""
    lines = [each.text for each in paragraphs if each.role == "item" and each.depth <= 1]
    titled = {line: entry for line in lines if (entry := read_entry(line, case, case.source)).titled}
    ranks = [entry.rank for entry in titled.values() if entry.rank is not None]
    alike = len(set(ranks)) == 1 and not any(entry.marks for entry in titled.values())
    return list(titled) if alike and len(ranks) > 1 and 2 * len(ranks) >= len(titled) else []


def _lines(paragraphs: Sequence[Paragraph]) -> Iterator[tuple[str, Paragraph]]:
    for paragraph in paragraphs:
        if paragraph.table:
            for row in (paragraph.table.headers, *paragraph.table.rows):
                cells = [cell for cell in row if cell]
                if len(cells) > 1 and marks_of(label := cells[0].strip("().")[:5]):
                    cells = [f"{label}. {cells[1]}", *cells[2:]]
                yield ": ".join(cells), paragraph
        elif paragraph.role in ("rule", "item", "subheading", "note"):
            yield paragraph.text, paragraph


def bullets_of(case: Case) -> list[ListedStep]:
    """Every item of a list, with or without a marker or a title."""
    items = (each for each in case.paragraphs or () if each.role == "item" and each.depth <= 1)
    return [read_entry(each.text, case, case.source) for each in items]


def _plain_list(case: Case, start: int) -> list[ListedStep]:
    """Bullets with no word such as "phase" in them, or a sentence that lists the phases."""
    paragraphs = (case.paragraphs or ())[start:]
    lines = [each.text for each in paragraphs if each.role == "item" and each.depth <= 1]
    entries = [read_entry(line, case, case.source) for line in lines]
    if len(entries) > 1 and all(entry.titled for entry in entries):
        return entries
    for paragraph in paragraphs[:4]:
        bare = paragraph is paragraphs[0] and _BARE_LIST.fullmatch(paragraph.text)
        if listed := _LISTED.search(paragraph.text) or bare:
            pieces = re.split(r"[,;] (?:and |then )*| and (?=[^,]*$)", listed["list"])
            titles = [_LINKING.sub("", piece.strip()) for piece in pieces if _LINKING.sub("", piece.strip())]
            if len(titles) > 2 and all(len(title.split()) <= 5 for title in titles):
                return [
                    ListedStep(title[0].upper() + title[1:], [], [], case, case.source) for title in titles
                ]
        for sentence in sentences(paragraph.text):
            titles = list(dict.fromkeys(_PHASE_NAME.findall(sentence)))
            if len(titles) > 1 and _TURN_OF_PHASES.search(sentence):
                return [ListedStep(title, [], [], case, case.source) for title in titles]
    return []


def in_stated_order(book: Rulebook, case: Case, entries: list[ListedStep]) -> list[ListedStep]:
    """The phases as a sentence lists them, where it plays one of their headings twice."""
    for each in islice((case, *book.descendants(case)), _MOST_OPENING_CASES):
        listed = _plain_list(each, 0) if _IN_THIS_ORDER.search(each.text or "") else []
        headed = [[e for e in entries if topic(e.title) - UNITS <= topic(name.title)] for name in listed]
        if len(listed) > len(entries) and all(len(found) == 1 for found in headed):
            titles = (f"{name.title.title()} Phase" for name in listed)
            return [
                dataclasses.replace(found[0], title=title)
                for found, title in zip(headed, titles, strict=True)
            ]
    return entries
