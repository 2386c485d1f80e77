"""A sequence of play that is told in prose, with no list of phases."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.model.procedure import Step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.sentences import sentences
from rules_index.sequence.entries import read_entry
from rules_index.sequence.excerpts import rule_lines, step_of, step_text
from rules_index.sequence.links import bare_title

_ORDINAL = re.compile(
    r"(?:(?P<first>first)|second|third|fourth|fifth|sixth|next|then|after that|finally|lastly|last),? ", re.I
)
_TAKES_ACTIONS = re.compile(r"\b(?:performs?|takes?|selects?) (?:up to )?\w+ actions?\b", re.IGNORECASE)
_EACH_START = re.compile(r"At the (?:start|beginning) of (?:each|every) (day|turn|round),? you\b")
_ENDING = re.compile(r"\b(?:victory|winning|game end|end of the game)\b", re.IGNORECASE)
_CONDITION = re.compile(r"^if [^,]*, ", re.IGNORECASE)


def told_in_prose(book: Rulebook, case: Case) -> tuple[Step, ...]:
    """The steps that the text counts off, or else the text and then the sections that it names."""
    lines = rule_lines(book, case)
    if counted := _counted_off(lines, case):
        return counted
    text = " ".join(lines).casefold()
    named = [
        (text.index(title), child)
        for child in book.children(case)
        if (title := bare_title(child.title).casefold()) and title in text and not _ENDING.search(title)
    ]
    later = [_with_its_steps(book, child) for _, child in sorted(named, key=lambda each: each[0])]
    if _TAKES_ACTIONS.search(text) and later:
        return (step_of(book, case, "Actions"), *later)
    return tuple(later) if len(later) > 1 else ()


def from_start_to_end(book: Rulebook, case: Case) -> tuple[Step, ...]:
    """Two steps, where one case says what is done at the start of each day or turn, and what at its end."""
    lines = rule_lines(book, case)
    opens = _EACH_START.match(lines[0]) if lines else None
    ends = (at for at, line in enumerate(lines) if opens and f"at the end of the {opens[1]}" in line.lower())
    if not opens or not (at := next(ends, 0)):
        return ()
    first = replace(step_of(book, case), text=step_text(lines[:at]))
    return first, replace(first, title=f"End of the {opens[1]}", text=step_text(lines[at:]))


def _with_its_steps(book: Rulebook, case: Case) -> Step:
    step, counted = step_of(book, case), _counted_off(rule_lines(book, case), case)
    return replace(step, text="", steps=counted) if counted else step


def _counted_off(lines: Sequence[str], case: Case) -> tuple[Step, ...]:
    """Paragraphs, or else sentences, that open with "First,", "Then" and the like."""
    for pieces in (lines, [each for line in lines for each in sentences(line)]):
        groups: list[list[str]] = []
        for piece in pieces:
            found = _ORDINAL.match(piece)
            if found and bool(found["first"]) != bool(groups):
                groups.append([piece])
            elif groups:
                groups[-1].append(piece)
        if len(groups) > 2:
            return tuple(
                Step(_title(group[0], case), text=step_text(group), source=case.source, cases=(case.id,))
                for group in groups
            )
    return ()


def _title(line: str, case: Case) -> str:
    told = _CONDITION.sub("", _ORDINAL.sub("", line, count=1))
    return read_entry(told[:1].upper() + told[1:], case, case.source).title
