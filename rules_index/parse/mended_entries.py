"""Amendments and rulings in a mended copy, where each has a heading that leaves nothing to be guessed.

# Amendment [6.37] (addition; for the second edition) Rail Movement
# Question [9.1, 11.3] (follows 2; by The designer; dated 2009-06-09) Supply
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.amendment import Amendment, AmendmentKind
from rules_index.model.blocks import Block
from rules_index.model.document import Part
from rules_index.model.ruling import Ruling
from rules_index.model.source import Source
from rules_index.parse.amendments import read_amendments
from rules_index.parse.amendments.heads import Head, read_head

ANSWER = "Answer"
"""The subheading that parts a question from its answer."""
REMARKS = "Remarks"
"""The subheading over what stands with an answer and has no authority."""

_HEADING = re.compile(
    r"(?P<form>Amendment|Question) \[(?P<cases>[^\]]*)\](?: \((?P<notes>[^()]*)\))?(?: (?P<subject>.*))?"
)
_MASTHEAD = re.compile(r"document (?P<name>title|date|scope|edition):(?P<value>.*)")
_IN_A_NOTE = str.maketrans("();", "[],")
_UNTAGGED = "written"
# Tags that change how an entry's words are carried out, and that its kind does not tell.
_TAGS = (_UNTAGGED, "new rule", "replacement", "change")


class MendedEntries(Struct, frozen=True):
    parts: list[Part]
    """What is left for the outline."""
    amendments: list[Amendment]
    rulings: list[Ruling]


def amendment_heading(amendment: Amendment) -> str:
    """Names the tag that the words must be read under, if the kind alone would give other edits."""
    blocks = [Block(each.text, kind=amendment.source.kind, role=each.role) for each in amendment.paragraphs]
    cases = (amendment.case,) if amendment.case else ()
    head = Head(cases, amendment.subject)
    fitting = (
        tag
        for tag in (amendment.kind, *_TAGS)
        if any(each.edits == amendment.edits for each in _read(head, tag, blocks, amendment.source))
    )
    tag = next(fitting, amendment.kind)
    notes = [
        amendment.kind,
        f"read as {tag}" if tag != amendment.kind else "",
        f"for {amendment.scope.translate(_IN_A_NOTE)}" if amendment.scope else "",
        f"page {amendment.page}" if amendment.page is not None else "",
    ]
    return f"Amendment [{amendment.case or ''}] ({'; '.join(filter(None, notes))}) {amendment.subject}"


def ruling_heading(ruling: Ruling, follows: int | None, date: str | None) -> str:
    """`follows` counts the document's questions from 1; `date` is the document's own."""
    said = [
        f"follows {follows}" if follows else "",
        f"by {ruling.author.translate(_IN_A_NOTE)}" if ruling.author else "",
        f"dated {ruling.source.date}" if ruling.source.date not in (None, date) else "",
    ]
    notes = f" ({'; '.join(filter(None, said))})" if any(said) or ruling.heading.startswith("(") else ""
    return f"Question [{', '.join(ruling.cases)}]{notes} {ruling.heading}"


def take_entries(parts: Sequence[Part], source: Source) -> MendedEntries:
    """The entries of a mended copy. The amendments' ids are left empty."""
    found = MendedEntries([], [], [])
    for part in parts:
        rest: list[Block] = []
        for first, *blocks in _under_headings(part.blocks):
            heading = _HEADING.fullmatch(first.text) if first.form == "heading" else None
            here = replace(source, kind=part.kind, page=first.page)
            if not heading:
                rest += [first, *blocks]
            elif heading["form"] == "Amendment":
                found.amendments.extend(_amendments(heading, blocks, here))
            elif ruling := _ruling(heading, blocks, here, found.rulings):
                found.rulings.append(ruling)
            else:
                rest += [first, *(replace(block, place="sidebar", role="sidebar") for block in blocks)]
        found.parts.append(Part(part.kind, tuple(rest)))
    return found


def stated_masthead(blocks: Iterable[Block]) -> dict[str, str]:
    """The "title", "date", "scope" and "edition" that a mended copy states for itself, even as empty."""
    lines = (_MASTHEAD.fullmatch(block.text) for block in blocks if block.place == "furniture")
    return {line["name"]: line["value"].strip() for line in lines if line}


def _under_headings(blocks: Iterable[Block]) -> list[list[Block]]:
    groups: list[list[Block]] = []
    for block in blocks:
        if block.form == "heading" or not groups:
            groups.append([])
        groups[-1].append(block)
    return groups


def _cases(heading: re.Match[str]) -> tuple[str, ...]:
    return tuple(heading["cases"].replace(",", " ").split())


def _note(heading: re.Match[str], label: str) -> str:
    notes = map(str.strip, (heading["notes"] or "").split(";"))
    return next((note.removeprefix(label).strip() for note in notes if note.startswith(label)), "")


def _count(figures: str) -> int | None:
    return int(figures) if re.fullmatch(r"[0-9]{1,6}", figures) else None


def _amendments(heading: re.Match[str], blocks: Sequence[Block], source: Source) -> Iterator[Amendment]:
    stated = (heading["notes"] or "").partition(";")[0].strip()
    kind = next((each for each in get_args(AmendmentKind) if each == stated), None)
    head = Head(
        _cases(heading),
        heading["subject"] or "",
        scope=_note(heading, "for "),
        page=_count(_note(heading, "page ")),
    )
    for amendment in _read(head, _note(heading, "read as ") or kind or _UNTAGGED, blocks, source):
        yield replace(amendment, kind=kind or amendment.kind)


def _read(head: Head, tag: str, blocks: Sequence[Block], source: Source) -> Iterator[Amendment]:
    own = read_head(blocks[0].text) if blocks else None
    if own and own.instruction and own.words == blocks[0].text:
        head = replace(head, words=own.words, instruction=own.instruction)
    return read_amendments(replace(head, tag="" if tag == _UNTAGGED else tag), blocks, source)


def _ruling(
    heading: re.Match[str], blocks: Sequence[Block], source: Source, earlier: Sequence[Ruling]
) -> Ruling | None:
    """None for a question with no answer, whose words carry no authority."""
    lines = [block.text for block in blocks]
    if ANSWER not in lines[:-1]:
        return None
    at = lines.index(ANSWER)
    end = lines.index(REMARKS, at + 2) if REMARKS in lines[at + 2 :] else len(lines)
    dated = re.fullmatch(r"\d{4}(?:-\d\d){0,2}", _note(heading, "dated "))
    follows = _count(_note(heading, "follows ")) or 0
    return Ruling(
        f"{source.document}:q{len(earlier) + 1}",
        "\n".join(lines[:at]),
        "\n".join(lines[at + 1 : end]),
        _cases(heading),
        replace(source, date=dated[0]) if dated else source,
        heading["subject"] or "",
        earlier[follows - 1].id if 0 < follows <= len(earlier) else None,
        author=_note(heading, "by "),
        remarks=tuple(lines[end + 1 :]),
    )
