"""A book's scenarios, and its set-up as a checklist."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from rules_index.model.condition import parse_condition
from rules_index.model.letters import lowered
from rules_index.model.procedure import LAST_TURN, SCENARIO, SET_UP, Procedure, Scenario, Step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.spelled_numbers import NUMBERS, number
from rules_index.sequence.entries import read_entry
from rules_index.sequence.excerpts import rule_lines, step_of, step_text
from rules_index.sequence.links import bare_title

_SCENARIO = re.compile(
    r"\bscenario\b(?![\w ]* (?:rules?|length|extensions?|victory|notes|cards?|conditions|instructions)\b)",
    re.I,
)
_SCENARIOS = re.compile(r"\bscenarios\b(?!\))", re.IGNORECASE)
_PART = re.compile(
    r"\b(?:set.?up|victory|general|overview|introduction|rules|notes|length|initiative|reinforce\w+)\b", re.I
)
"""Under the heading "Scenarios", the titles that are not a scenario's."""
_DRESSING = re.compile(r"^scenario: *| *[–—-] set.?up$", re.IGNORECASE)
_SETS_UP = re.compile(
    r"(?:(?:game|initial|general) )?(?:set.?up|deployment)|setting up(?: the game)?"
    r"|prepar\w+ (?:for|to) play",
    re.IGNORECASE,
)
_OTHER_GAME = re.compile(r"solitaire|solo|optional|variant|playing with|example|free ", re.IGNORECASE)
_NOT_SET_UP = re.compile(r"victory|extension|notes|histor(?:y|ical (?:note|background))", re.IGNORECASE)
_N = rf"(?:\d{{1,3}}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))})\b"
_TURN = r"(?:game[- ])?turn"
_FIRST = re.compile(
    rf"(?:^|[.:)] |\b(?:scenario|game|play) )(?:start|begin|open)s? (?:on|with|at|in) {_TURN} ({_N})",
    re.IGNORECASE | re.MULTILINE,
)
_LAST = re.compile(
    rf"\bends? (?:at the (?:end|conclusion) of|with|after|on) {_TURN} ({_N})"
    rf"|\bat the end of the [\w ]{{1,30}} turn \(turn ({_N})\)",
    re.IGNORECASE,
)
_SPAN = re.compile(
    rf"\b(?:length|duration|played|runs)\b[^.]{{0,20}}{_TURN}s ({_N}) ?(?:[-–]|to|through) ?({_N})", re.I
)
_LASTS = re.compile(rf"\b(?:length|duration|lasts)\b\W{{0,4}}(?:is |for )?({_N}) {_TURN}s\b", re.IGNORECASE)
_YEARS = re.compile(r"\b(?:length|duration)\W{1,4}(\d{3,4}) (?:through|to|[-–]) (\d{3,4})\b", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    rf"\b(?:(?P<before>\d\d?)(?: ?[-–] ?\d\d?)? )?(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
    r"(?: (?P<after>\d\d?)\b)?.{0,24}?\b(?P<year>1\d{3}|20\d\d)\b",
    re.IGNORECASE,
)
"""The first day in "21 March – 8 May, 1862" and "June 16–18, 1815"."""
_MOST_STEPS = 24
_MOST_WORDS = 400


def with_scenarios(procedure: Procedure, book: Rulebook) -> Procedure:
    cases = scenario_cases(book)
    titles = _titles(cases)
    own = {case.id: _own_rules(book, case, cases) for case in cases}
    scenarios = [
        _scenario(book, case, title, own[case.id]) for case, title in zip(cases, titles, strict=True)
    ]
    scoped = {name for names in own.values() for name in names}
    steps = [step for case in _set_up_cases(book, scoped) for step in _checklist(book, case)]
    for case, title in zip(cases, titles, strict=True):
        when = parse_condition(f'{SCENARIO} is "{title}"') if len(cases) > 1 else None
        steps += (replace(step, when=when) for step in _checklist(book, case, title))
    if len(scenarios) == 1:  # there is nothing to choose
        procedure, scenarios = replace(procedure, values=(*procedure.values, *scenarios[0].values)), []
    set_up = [Step(SET_UP, order="any order", steps=tuple(steps))] if steps else []
    return replace(procedure, scenarios=tuple(scenarios), procedures=(*procedure.procedures, *set_up))


def scenario_cases(book: Rulebook) -> list[Case]:
    """The case that opens each scenario."""
    return list(_scenario_cases(book, None, listed=False))


def _scenario_cases(book: Rulebook, parent: Case | None, listed: bool) -> Iterator[Case]:
    """`listed` is whether `parent` is a heading such as "Scenarios", whose sections need not say so."""
    children = book.children(parent)
    plain = listed and not any(_SCENARIO.search(child.title) for child in children)
    for case in children:
        group = bool(_SCENARIOS.search(case.title))
        named = _SCENARIO.search(case.title) or (plain and case.title and not _PART.search(case.title))
        if named and not group and case.source.kind == "rules" and len(case.title) < 120:
            yield case
        elif not re.search("example|notes|contents", case.title, re.IGNORECASE):
            yield from _scenario_cases(book, case, group and not _PART.search(case.title))


def _titles(cases: Sequence[Case]) -> list[str]:
    titles = [_DRESSING.sub("", case.title).replace('"', "") or case.title for case in cases]
    return [
        f"{title} ({case.id})" if titles.count(title) > 1 else title
        for title, case in zip(titles, cases, strict=True)
    ]


def _own_rules(book: Rulebook, scenario: Case, every: Sequence[Case]) -> list[str]:
    """The scenario, the scenarios that it builds on, the rules of its group, and those scoped to it."""
    text = " ".join(each.text or "" for each in (scenario, *book.descendants(scenario))).casefold()
    built_on = [
        other for other in every if other is not scenario and any(name in text for name in _names(other))
    ]
    groups = [
        each for each in book.parents(scenario) if any(each not in book.parents(other) for other in every)
    ]
    shared = [
        child
        for group in groups
        if _SCENARIOS.search(group.title)
        for child in book.children(group)
        if child not in every
    ]
    scoped = [case for case in book.cases if case.scope and case.scope.casefold() in _names(scenario)]
    return [case.id for case in (scenario, *built_on, *shared, *scoped)]


def _names(scenario: Case) -> set[str]:
    """What other rules may call it, in small letters."""
    title = bare_title(_DRESSING.sub("", scenario.title)).casefold()
    numbered = re.match(r"scenario \w+", title)
    return {title, f"{title.removeprefix('the ')} scenario", *([numbered[0]] if numbered else ())}


def _scenario(book: Rulebook, case: Case, title: str, own: list[str]) -> Scenario:
    text = "\n".join(f"{each.title}: {each.text or ''}" for each in (case, *book.descendants(case)))
    first, last, span, lasts = (words.search(text) for words in (_FIRST, _LAST, _SPAN, _LASTS))
    turn = max(number(first[1] if first else span[1] if span else "1"), 1)
    end = last[1] or last[2] if last else span[2] if span else lasts and str(turn + number(lasts[1]) - 1)
    values = {LAST_TURN: str(number(end))} if end else {}
    if years := _YEARS.search(text):
        values |= {"year": years[1], "last year": years[2]}
    if day := _first_day(case.title):
        values["date"] = day
    return Scenario(title, turn, tuple(values.items()), tuple(own))


def _first_day(title: str) -> str:
    found = _DATE.search(title)
    if not found:
        return ""
    month, day = _MONTHS.index(lowered(found["month"])) + 1, found["before"] or found["after"]
    try:
        return date(int(found["year"]), month, int(day or 1)).isoformat()[: 10 if day else 7]
    except ValueError:
        return ""


def _set_up_cases(book: Rulebook, scoped: set[str]) -> list[Case]:
    """The first section on setting up that is no one scenario's."""
    for case in book.cases:
        line = (*book.parents(case), case)
        general = not any(each.id in scoped or _OTHER_GAME.search(each.title) for each in line)
        told = any(rule_lines(book, each) for each in (case, *book.descendants(case)))
        if general and told and case.in_play and _SETS_UP.fullmatch(bare_title(case.title)):
            return [case]
    return []


def _checklist(book: Rulebook, case: Case, title: str = "") -> list[Step]:
    """A step for each numbered item or heading of the text, and one for each section."""
    name = title or bare_title(case.title)
    groups: list[tuple[str, list[str]]] = [(name, [])]
    headings = {each.text for each in case.paragraphs or () if each.role == "subheading"}
    for line in rule_lines(book, case):
        if line in headings and not line.upper().startswith("GENERAL RULE"):
            groups.append((line.rstrip(":"), []))
        elif re.match(r"\d{1,2}[.)] ", line):
            groups.append((read_entry(line, case, case.source).title, [line]))
        else:
            groups[-1][1].append(line)
    steps = [
        Step(heading, text=step_text(lines, _MOST_WORDS), source=case.source, cases=(case.id,))
        for heading, lines in groups
        if lines
    ]
    for child in book.children(case):
        if child.title and not _NOT_SET_UP.search(child.title) and not _OTHER_GAME.search(child.title):
            below = [
                line
                for each in book.descendants(child)
                if each.title
                for line in (each.title, *rule_lines(book, each))
            ]
            lines = [*rule_lines(book, child), *below]
            steps += [replace(step_of(book, child), text=step_text(lines, _MOST_WORDS))] if lines else []
    return steps[:_MOST_STEPS]
