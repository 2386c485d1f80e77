"""Sub-procedures: battles, sieges and the like, whether a book lists their steps or gives them as cases."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_index.model.procedure import Cue, Step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.sentences import sentences
from rules_index.parse.spelled_numbers import number
from rules_index.sequence.entries import read_entry
from rules_index.sequence.excerpts import excerpt, rule_lines, step_of, step_text
from rules_index.sequence.links import bare_title, name_key
from rules_index.sequence.reading import bullets_of, entries_under
from rules_index.sequence.steps import Builder

_FIGHT = r"(?:battle|combat|siege|assault|melee|attack)"
_LISTS_STEPS = re.compile(
    rf"\w (?:sequence|procedure)$|^(?:sequence|procedure) (?:of|for) (?!play)|\b{_FIGHT} resolution$", re.I
)
"""As in "Assault Procedure" and "Combat Resolution"."""
_CHAPTER = re.compile(rf"(?:(?:land|naval|sea|air|ground|field) )?{_FIGHT}s?", re.IGNORECASE)
_FIGHTING_STEP = re.compile(rf"(?:\w+ ){{0,2}}({_FIGHT})s?(?: (?:phase|segment|step))?", re.IGNORECASE)
_COUNT = r"\d|two|three|four|five|six|eight|ten"
_MOST_ROUNDS = re.compile(
    rf"\b(?:maximum of|up to|at most|no more than|lasts?|consists? of)"
    rf" ({_COUNT})(?: \(\d+\))? (?:\w+ )?rounds\b",
    re.IGNORECASE,
)
_IN_ROUNDS = re.compile(r"\b(?:several|series of|successive|fought in|resolved in) (?:\w+ )?rounds\b", re.I)
_OPENS = re.compile(r"\b(?:sequence|procedure|declar\w+|reveal\w*|initiat\w+)\b", re.IGNORECASE)
_A_ROUND = re.compile(r"\b(?:turns?|rounds?)\b", re.IGNORECASE)
_IN_A_ROUND = re.compile(r"\b(?:hits?|fire|firing|resolution|reserves?|retreat\w*|losses)\b", re.IGNORECASE)
_RESOLVES = re.compile(r"\b(?:resolution|resolving|results|retreats?|losses)\b(?! (?:table|chart))", re.I)
_FOLLOWS = re.compile(r"\b(?:regroup\w*|advanc\w+|pursuit|aftermath)\b", re.IGNORECASE)
"""These five tell, from its title, when in a battle a case applies."""
_REMARK = re.compile(r"exception|note|example|important", re.IGNORECASE)
_MOST = 12
_CUE_WORDS = 45


def sub_procedures(book: Rulebook, builder: Builder, turn: Case | None) -> tuple[Step, ...]:
    """`turn` is the case that the turn's own sequence was read from."""
    listed: dict[str, Step] = {}
    for step in _listed(book, builder, turn):
        if not any(each.id in listed for each in book.parents(book.by_id[step.cases[0]])):
            listed[step.cases[0]] = step
    told = []
    for case in book.cases:
        if case.in_play and _CHAPTER.fullmatch(bare_title(case.title)):
            below = {each.id for each in (case, *book.descendants(case))}
            parts = [child for child in book.children(case) if _CHAPTER.fullmatch(bare_title(child.title))]
            if len(parts) < 2 and below.isdisjoint(listed) and (fight := _from_cases(book, case)):
                told.append(fight)
    once: dict[str, Step] = {}
    for step in (*listed.values(), *told):
        once.setdefault(name_key(step.title), step)
    return tuple(once.values())[:_MOST]


def with_battles(steps: Sequence[Step], procedures: Sequence[Step]) -> tuple[Step, ...]:
    """The turn, with each plain Combat Phase offering the sub-procedures that are fights."""
    fights = [each for each in procedures if re.search(_FIGHT, each.title, re.IGNORECASE)]

    def offered(step: Step) -> Step:
        named = _FIGHTING_STEP.fullmatch(step.title)
        if step.steps or not named or step.loops or step.each_side:
            return replace(step, steps=with_battles(step.steps, fights))
        siege = named[1].lower() == "siege"
        fitting = [each for each in fights if ("siege" in each.title.lower()) == siege]
        options = (*fitting, Step("No more, go on", exit=True))
        return replace(step, order="choose", repeat=None, steps=options) if fitting else step

    return tuple(map(offered, steps))


def _listed(book: Rulebook, builder: Builder, turn: Case | None) -> Iterator[Step]:
    for case in book.cases:
        title = bare_title(case.title)
        if title.lower() in ("procedure", "sequence") and case.parent:
            title = f"{bare_title(book.by_id[case.parent].title)} {title}"
        of_turn = re.search(r"\b(?:turn|play|game|phase) (?:sequence|procedure)", title, re.IGNORECASE)
        if case.in_play and _LISTS_STEPS.search(title) and case is not turn and not of_turn:
            entries = [entry for entry in entries_under(book, case) if entry.marks or entry.rank is not None]
            if len(entries) < 3 and (first := book.children(case)[:1]) and not first[0].title:
                entries = [entry for entry in entries_under(book, first[0]) if entry.marks]
            if len(entries) < 3 and "resolution" not in title.lower():
                entries = [each for each in bullets_of(case) if each.title[:1].isalpha()]
            if len(entries) > 2:
                yield Step(title, cases=(case.id,), steps=builder.steps(entries, [case]))


def _from_cases(book: Rulebook, chapter: Case) -> Step | None:
    cases = [case for case in book.children(chapter) if case.title and case.in_play]
    text = "\n".join(case.text or "" for case in (chapter, *book.descendants(chapter)))
    rounds = next(
        (each for each in sentences(text) if _MOST_ROUNDS.search(each) or _IN_ROUNDS.search(each)), ""
    )
    after = [step_of(book, case) for case in cases if _FOLLOWS.search(case.title)]
    if rounds and (round_ := _round(book, chapter, cases, rounds)):
        opening = [
            step_of(book, case, "Before the first round") for case in cases if _OPENS.search(case.title)
        ]
        steps = [*opening[:1], round_, *after]
    else:
        resolving = [step_of(book, case) for case in cases if _RESOLVES.search(case.title)]
        steps = [*_procedure_of(book, chapter, resolving), *after]
    title = re.sub("[sS]$", "", bare_title(chapter.title))
    return Step(title, cases=(chapter.id,), steps=tuple(steps)) if len(steps) > (0 if rounds else 1) else None


def _procedure_of(book: Rulebook, chapter: Case, resolving: list[Step]) -> list[Step]:
    """A chapter's own "PROCEDURE:" says how an attack is made, and takes the place of the case on that."""
    lines = rule_lines(book, chapter)
    start = next((at for at, line in enumerate(lines) if line.upper().startswith("PROCEDURE:")), None)
    if start is None:
        return resolving
    same = [step for step in resolving if "resol" in step.title.lower()]
    cases = (chapter.id, *(name for step in same for name in step.cases))
    text = step_text([lines[start].partition(":")[2].strip(), *lines[start + 1 :]])
    procedure = Step("Resolve the attack", text=text, source=chapter.source, cases=cases)
    return [procedure, *(step for step in resolving if step not in same)]


def _round(book: Rulebook, chapter: Case, cases: Sequence[Case], rule: str) -> Step | None:
    """The round, repeated as often as `rule` allows, and a question after each."""
    about = [case for case in book.descendants(chapter) if _A_ROUND.search(case.title)]
    if main := next((case for case in about if "turn" in case.title.lower()), about[0] if about else None):
        during = [case for case in cases if _IN_A_ROUND.search(case.title)]
        told = ((case, rule_lines(book, case)[:1]) for case in during)
        cues = tuple(Cue(excerpt(lines[0], most=_CUE_WORDS), (case.id,)) for case, lines in told if lines)
        steps = [replace(step_of(book, main), cases=(main.id, *(case.id for case in during)), reminders=cues)]
    else:
        steps = list(_titled_paragraphs(chapter))
    if not steps:
        return None
    options = (Step("Yes, it is over", exit=True), Step("Fight on"))
    over = Step("Is it over?", text=rule, source=chapter.source, order="choose", steps=options)
    most = _MOST_ROUNDS.search(rule)
    return Step(
        "Round", steps=(*steps, over), repeat=number(most[1]) if most and number(most[1]) > 1 else None
    )


def _titled_paragraphs(case: Case) -> Iterator[Step]:
    """Paragraphs such as "Rolling the dice: ...", each with the untitled ones after it."""
    groups: list[tuple[str, list[str]]] = []
    for paragraph in case.paragraphs or ():
        title, colon, rest = paragraph.text.partition(": ")
        if colon and len(title.split()) <= 5 and not _REMARK.match(title):
            groups.append((read_entry(title, case, case.source).title, [rest]))
        elif groups and paragraph.role in ("rule", "item", "note"):
            groups[-1][1].append(paragraph.text)
    for title, lines in groups if len(groups) > 1 else ():
        yield Step(title, text=step_text(lines), source=case.source, cases=(case.id,))
