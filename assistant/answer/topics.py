"""A whole section at a glance, for "how does X work?", and the chapters nearest to a question."""

import re
from collections.abc import Sequence
from itertools import groupby

from assistant.answer.passages import case_of
from assistant.answer.results import CaseLine, Topic
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.sentences import split_sentences
from rules_index.search.candidate import Candidate

_FEWEST_STEPS = 3
_CHAPTERS = 3
_PROCEDURE = re.compile(r"\b(?:procedure|sequence|steps|resolution|how to)\b", re.IGNORECASE)
"""In a title such as "Combat Procedure"."""


def topic_of(rulebook: Rulebook, section: Case) -> Topic | None:
    """None for a section that is all in its general rule."""
    cases = tuple(
        _line(rulebook, each) for each in rulebook.children(section) if each.in_play or not section.in_play
    )
    family = [
        each for each in (section, *rulebook.descendants(section)) if each.in_play or not section.in_play
    ]
    procedures = (each for each in family if each is section or _PROCEDURE.search(each.title))
    steps = next(filter(None, map(_steps, procedures)), ())
    tables = (paragraph.table for each in family for paragraph in each.paragraphs or () if paragraph.table)
    table = next(tables, None)
    if not (cases or steps or table):
        return None
    return Topic(section.id, section.number, section.title, cases, steps, table)


def nearest_chapters(rulebook: Rulebook, candidates: Sequence[Candidate]) -> tuple[CaseLine, ...]:
    cases = (case_of(rulebook, each.entry, each.core.start) for each in candidates)
    families = ([*rulebook.parents(case), case] for case in cases if case)
    titled = (next((each for each in family if each.title), family[0]) for family in families)
    chapters = {each.id: CaseLine(each.id, each.number, each.title, "") for each in titled}
    return tuple(chapters.values())[:_CHAPTERS]


def _line(rulebook: Rulebook, case: Case) -> CaseLine:
    """A case with its first sentence, unless an amendment that is not merged changes that."""
    rules = (
        (each, paragraph.text)
        for each in (case, *rulebook.descendants(case))
        for paragraph in each.paragraphs or ()
        if paragraph.role in ("rule", "item")
    )
    home, text = next(rules, (case, ""))
    first = next((text[start:end] for start, end in split_sentences(text)), "")
    return CaseLine(case.id, case.number, case.title, "" if rulebook.superseded_by(home.id, first) else first)


def _steps(case: Case) -> tuple[str, ...]:
    """The first list in the case that is long enough to be a procedure."""
    for is_item, run in groupby(case.paragraphs or (), key=lambda paragraph: paragraph.role == "item"):
        steps = tuple(paragraph.text for paragraph in run if paragraph.depth <= 1)
        if is_item and len(steps) >= _FEWEST_STEPS and not case.unmerged:
            return steps
    return ()
