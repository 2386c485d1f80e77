"""The game beyond one turn: years or campaigns, what happens between them, its length and its end."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules_index.model.condition import parse_condition
from rules_index.model.procedure import LAST_TURN, Calendar, Cycle, Procedure, Step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.sentences import sentences
from rules_index.parse.spelled_numbers import NUMBERS, number
from rules_index.sequence.excerpts import rule_lines, step_of, step_text
from rules_index.sequence.links import Linker, bare_title, name_key

_N = rf"(?:\d{{1,3}}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))})"
_ECHO = r"(?: \(\d+\))?"
"""The figure in "five (5)"."""
_UNIT = r"(?P<unit>year|campaign|era|epoch|age|season|month|week|day)"
_TURNS = r"(?:(?:game|seasonal)[- ])?(?:turns|rounds)"
_TURNS_IN_EACH = (
    rf"\b{_UNIT}s\b[^.]{{0,30}}\beach (?:\w+ ){{1,3}}(?P<turns>{_N}){_ECHO} {_TURNS}",
    rf"\b(?:each|every) {_UNIT} (?:has|is|are|consists|lasts)\b[^.]{{0,60}}?"
    rf"(?P<varies>\d ?[-–] ?|up to )?\b(?P<turns>{_N}){_ECHO} {_TURNS}",
)
"""As in "five Years, each with five game turns" and "within each year are 1-5 Game Turns"."""
_LENGTH = re.compile(
    rf"\bgame (?:lasts|consists of|is (?:played (?:in|over)|divided into)|has)(?: (?:up to|a maximum of))?"
    rf" (?P<a>{_N}){_ECHO} (?:game[- ])?turns\b|\b(?P<b>{_N}) (?:game[- ])?turns in (?:a|the) (?:\w+ )?game\b"
    rf"|\bgame ends (?:at the (?:end|conclusion) of|after|with) (?:game[- ])?turn (?P<c>{_N})\b"
    rf"|\bgame ends (?:when|after|at the end of) the (?P<d>{_N}) (?:(?:game[- ])?turn|round|campaign)\b",
    re.IGNORECASE,
)
_BETWEEN = r"\b(?:[Aa]fter|[Ww]hen|[Aa]t the end of) (?:each|a|every|the) (?i:{unit})\b[^.]{{0,40}}?"
_INTERLUDE = r"\b((?:[A-Z]\w+ ){1,2}(?:Turn|Phase|Interphase))\b(?: \(([\d.]+)\))?"
"""With `_BETWEEN`, as in "After each Year ends, a Winter Turn (8.0) is played"."""
_TURN_SPAN = re.compile(
    rf"\b(?:each|every|a|one) (?:game[- ])?turn (?:represents|equals|covers|is|lasts)"
    rf" (?P<count>{_N}|a){_ECHO} (?P<unit>day|week|month)s?(?: of real time| long)?(?:[.,;]|$| and\b)",
    re.IGNORECASE,
)
"""As in "Each Game-Turn represents three days." A rough span, "about a week", makes no calendar."""
_VICTORY = re.compile(r"(?:game end and |determining )?victory(?: conditions)?|winning(?: the game)?", re.I)
_NOT_EVERY_GAME = re.compile(r"scenario|optional|variant|solitaire|tournament|example|notes", re.IGNORECASE)


def with_years(procedure: Procedure, book: Rulebook) -> Procedure:
    """The procedure with the steps that open and close a year, if the book's turns fall into years."""
    found = next(
        (
            hit
            for _, each in _general(book)
            for words in _TURNS_IN_EACH
            if (hit := re.search(words, each, re.I))
        ),
        None,
    )
    if not found or number(found["turns"]) < 2:
        return procedure
    cycle = Cycle(found["unit"].lower(), number(found["turns"]))
    closing = _between(book, cycle.name)
    steps = [
        step for step in procedure.steps if not closing or name_key(step.title) != name_key(closing.title)
    ]
    if found.groupdict().get("varies"):
        return _with_asked_end(procedure, steps, closing, cycle.name, book) if closing else procedure
    if opening := _opening(book, cycle.name):
        steps.insert(0, replace(opening, when=parse_condition(f"{cycle.place} is 1")))
    if closing:
        steps.append(replace(closing, when=parse_condition(f"{cycle.place} is {cycle.turns}")))
    counted = rf"\b(?:over|into|are|lasts|of) ({_N}){_ECHO} {cycle.name}s\b"
    years = next(
        (hit for _, each in _general(book) if (hit := re.search(counted, each, re.I)) and _of_game(each)),
        None,
    )
    length = ((LAST_TURN, str(number(years[1]) * cycle.turns)),) if years else ()
    return replace(procedure, steps=tuple(steps), cycle=cycle, values=(*procedure.values, *length))


def with_calendar(procedure: Procedure, book: Rulebook) -> Procedure:
    """The procedure with a calendar, where the book gives a turn's span and a scenario its first day.

    With several scenarios the calendar has no start of its own: the one that is played supplies it.
    """
    said = (_TURN_SPAN.search(case.text or "") for case in book.cases if _holds_always(book, case))
    starts = [
        dict(values).get("date", "")
        for values in (procedure.values, *(s.values for s in procedure.scenarios))
    ]
    found = next(filter(None, said), None) if any(starts) else None
    if not found:
        return procedure
    count, unit = 1 if found["count"].lower() == "a" else number(found["count"]), found["unit"].lower()
    if unit == "month":
        calendar = Calendar(starts[0][:7], months=count)
    elif all(start.count("-") == 2 for start in starts if start):
        calendar = Calendar(starts[0], days=count * (7 if unit == "week" else 1))
    else:
        return procedure
    values = tuple(each for each in procedure.values if each[0] != "date")
    return replace(procedure, calendar=calendar, values=values) if count else procedure


def with_end(procedure: Procedure, book: Rulebook) -> Procedure:
    """The procedure with its length, and a last step, where the book or a scenario gives the length."""
    values = procedure.values
    if LAST_TURN not in dict(values):
        found = next((hit for _, each in _general(book) if (hit := _LENGTH.search(each))), None)
        values += ((LAST_TURN, str(number(next(filter(None, found.groups()))))),) if found else ()
    procedure = replace(procedure, values=values)
    if LAST_TURN not in procedure.own_names:
        return procedure
    return replace(procedure, steps=(*procedure.steps, _the_end(book, f"turn is {LAST_TURN}")))


def _general(book: Rulebook) -> Iterator[tuple[Case, str]]:
    """The sentences of the rules that hold in every game and speak of turns, rounds or years."""
    for case in book.cases:
        if _holds_always(book, case):
            for paragraph in case.paragraphs or ():
                if paragraph.role == "rule" and re.search("urn|ound|ear|ampaign", paragraph.text):
                    yield from ((case, each) for each in sentences(paragraph.text))


def _holds_always(book: Rulebook, case: Case) -> bool:
    return case.in_play and not any(
        _NOT_EVERY_GAME.search(each.title) for each in (case, *book.parents(case))
    )


def _of_game(sentence: str) -> bool:
    return bool(re.search(r"\b(?:game|played)\b", sentence, re.IGNORECASE))


def _between(book: Rulebook, unit: str) -> Step | None:
    """What is played after each year, with the sections of its chapter as its steps."""
    words = re.compile(_BETWEEN.format(unit=unit) + _INTERLUDE)
    linker = Linker(book)
    said = [(case, hit) for case, each in _general(book) if (hit := words.search(each))]
    for case, hit in said:
        named = [*(linker.cases(hit[2]) if hit[2] else ()), *linker.titled.get(name_key(hit[1]), ()), case]
        if chapter := next((each for each in named if len(book.children(each)) > 1), None):
            sections = [step_of(book, child) for child in book.children(chapter) if child.title]
            return replace(step_of(book, chapter, hit[1]), steps=tuple(sections))
    return next(
        (Step(hit[1], text=hit.string, source=case.source, cases=(case.id,)) for case, hit in said), None
    )


def _opening(book: Rulebook, unit: str) -> Step | None:
    """A section headed "Start of Year", whether its heading was taken for a case or for a line of text."""
    heading = re.compile(rf"(?:start|beginning) of (?:the |each )?{unit}(?: phase)?", re.IGNORECASE)
    for case in book.cases:
        if heading.fullmatch(bare_title(case.title)):
            return step_of(book, case)
        lines = rule_lines(book, case)
        if (at := next((at for at, line in enumerate(lines) if heading.fullmatch(line)), None)) is not None:
            end = next((end for end in range(at + 1, len(lines)) if lines[end].isupper()), None)
            return Step(lines[at], text=step_text(lines[at + 1 : end]), source=case.source, cases=(case.id,))
    return None


def _with_asked_end(
    procedure: Procedure, steps: list[Step], closing: Step, unit: str, book: Rulebook
) -> Procedure:
    """Where a year has no fixed number of turns, the players say when it is over."""
    dated = f"last {unit}" in procedure.own_names
    ending = [_the_end(book, f"{unit} is last {unit}")] if dated else []
    inner = (*closing.steps, *ending, Step(f"The next {unit} begins", sets=((unit, "+1"),)))
    question = replace(
        closing, order="choose", steps=(Step("Not yet"), replace(closing, text="", steps=inner))
    )
    return replace(procedure, steps=(*steps, question), values=(*procedure.values, (unit, "1")))


def _the_end(book: Rulebook, when: str) -> Step:
    """A stop with one choice, so that `next` does not run on past the end of the game.

    It shows the victory conditions: the scenario's own if just one set of those is in play, else the book's.
    """
    victories = [case for case in book.cases if case.in_play and _VICTORY.fullmatch(bare_title(case.title))]
    above = {case.id: " ".join(each.title for each in book.parents(case)) for case in victories}
    general = [case for case in victories if not _NOT_EVERY_GAME.search(above[case.id])][:1]
    own = [case for case in victories if "scenario" in above[case.id].lower()]
    shown = [*(own if len(own) == 1 else ()), *general]
    step = step_of(book, shown[0], "End of the game") if shown else Step("End of the game")
    below = [each.id for case in shown for each in book.descendants(case) if each.title][:4]
    return replace(
        step,
        cases=(*(case.id for case in shown), *below),
        when=parse_condition(when),
        order="choose",
        steps=(Step("Play on past the end"),),
    )
