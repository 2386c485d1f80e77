"""Making a guide: each step gets its cases, its tables and its reminders."""

import re

from assistant.play.corrections import Correction, corrected
from assistant.play.guide import Guide, Page, Prompt
from assistant.play.procedure.choosing import Written, procedure_for
from assistant.play.reminders import Gatherer, reminder_id
from assistant.play.results import Chart, Link, Origin, Reminder
from assistant.wording import count, place
from rules_index.cache import stamp_of
from rules_index.compile.words import topic
from rules_index.library import Game
from rules_index.library.play_aids import charts_of
from rules_index.model.chart import Charts
from rules_index.model.dice import is_dice
from rules_index.model.number import normalise
from rules_index.model.procedure import Cue, Procedure, RollModifier, Step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.table_headers import NAMES_A_CHART
from rules_index.sequence.links import Linker, name_key
from rules_index.sequence.timing import WEATHER

_WEATHER = re.compile(rf"\b(?:weather|{WEATHER})\b(?! of war)", re.IGNORECASE)
_MOST_ROLLS = 4
NO_SEQUENCE = "No sequence of play was found in this game's documents."


def bind(game: Game, rulebook: Rulebook, written: Written | None, corrections: list[Correction]) -> Guide:
    procedure, origin = procedure_for(game, rulebook, written)
    notice = _where_found(procedure) if origin in ("found", "none") else procedure.partial
    procedure, lost = corrected(procedure, corrections)
    if lost:
        notice += f" {count(lost, 'correction')} of yours no longer {'fits' if lost == 1 else 'fit'} it."
    binder = _Binder(rulebook, charts_of(game, rulebook), procedure, origin)
    tests = (test for condition in procedure.conditions for test in condition.tests)
    rules = {test.value: binder.linker.in_play(test.value) for test in tests if test.kind == "rule"}
    if unknown := [name for name, in_play in rules.items() if in_play is None]:
        notice += f" The documents have no rule called {' or '.join(unknown)}, so it counts as not in play."
    placed = [binder.prompt(cue) for cue in procedure.reminders if cue.at and cue.when]
    return Guide(
        procedure,
        origin,
        stamp_of(written.content if written and origin != "found" else list(procedure.by_id)),
        notice.strip(),
        {id_: binder.page(step) for id_, step in procedure.by_id.items()},
        {name: bool(in_play) for name, in_play in rules.items()},
        (*(binder.prompt(cue) for cue in procedure.reminders if not cue.at), *binder.weather),
        (*placed, *binder.due),
        _has_weather(rulebook, procedure),
        binder.modifiers(),
    )


def _opening(step: Step) -> str:
    """A step's first paragraph. What falls due further down is easily missed, and is still a reminder."""
    return step.text.partition("\n")[0]


def _has_weather(rulebook: Rulebook, procedure: Procedure) -> bool:
    tested = any("weather" in condition.names for condition in procedure.conditions)
    rules = (each.text for case in rulebook.cases for each in case.paragraphs or () if each.role == "rule")
    titles = (case.title for case in rulebook.cases)
    return tested or any(map(_WEATHER.search, titles)) or sum(bool(_WEATHER.search(t)) for t in rules) > 1


def _where_found(procedure: Procedure) -> str:
    if not procedure.steps:
        return procedure.partial or NO_SEQUENCE
    where = f"Read from {procedure.heading} ({place(procedure.source)})." if procedure.source else ""
    return where or procedure.partial


class _Binder:
    def __init__(self, rulebook: Rulebook, charts: Charts, procedure: Procedure, origin: Origin) -> None:
        self.linker = Linker(rulebook)
        named = [name for step in procedure.by_id.values() for name in step.cases]
        named += [name for cue in procedure.cues for name in cue.cases]
        handled = [case for name in named if origin != "found" for case in self.linker.cases(name)]
        self.gatherer = Gatherer(rulebook, handled)
        tested = {name for cue in procedure.cues if cue.when for name in cue.when.names}
        self.weather = (
            [] if "weather" in tested or origin == "bundled" else list(self.gatherer.weather_boxes())
        )
        # A step's own condition, and a line of a weather box, are no news.
        texts = [_opening(step) for step in procedure.by_id.values() if step.when]
        said = " ".join([*texts, *(box.reminder.text for box in self.weather)])
        due = self.gatherer.falling_due(rules_too=origin != "bundled")
        # With the original in place of its digest, a bundled reminder would be given twice.
        cues = procedure.cues if origin != "own" else []
        given = {(case, cue.when.text) for cue in cues if cue.when for case in cue.cases}
        digested = any(case.source.digest for case in rulebook.cases)
        due = (
            each
            for each in due
            if digested or not each.when or (each.reminder.case, each.when.text) not in given
        )
        titles = {name_key(step.title) for step in procedure.by_id.values()}
        self.due = [
            each
            for each in due
            if each.reminder.text not in said and name_key(each.reminder.text) not in titles
        ]
        self._procedure = procedure
        self._carried_over = procedure.reminders if origin == "found" else ()
        self._uses = [use for use in charts.uses if use.title != use.dice]
        self._charts = [chart for chart in charts.charts if chart.rolls]

    def page(self, step: Step) -> Page:
        names: list[str] = []
        cases: dict[str, Case] = {}
        for name in step.cases:
            found = self.linker.cases(name)
            cases |= {case.id: case for case in found}
            names += [number] if (number := normalise(name)) else [case.number or case.id for case in found]
        title = step.title.casefold()
        placed = (cue for cue in self._procedure.reminders if title in map(str.casefold, cue.at))
        prompts = [self.prompt(cue) for cue in (*step.reminders, *placed)]
        told = {prompt.reminder.link for prompt in prompts if not prompt.when}
        # Cases that a step merely shares with the one around it have had their say there.
        shared = any(outer.cases == step.cases for outer in self._procedure.line(step)[-2:-1] if outer.source)
        own = [] if shared else list(cases.values())
        due = self.gatherer.due_at(step.title, own, self.due)
        prompts += [prompt for prompt in due if prompt.reminder.text not in _opening(step)]
        prompts += [
            prompt
            for prompt in self.gatherer.about(step.title, own)
            if not (
                (reminder := prompt.reminder).kind == "amendment"
                and reminder.link in told
                and reminder.source
                and reminder.source.digest
            )
        ]
        near = self._with_sections(step, cases)
        dice = tuple(use for use in self._uses if step.source and use.rule.link in near)
        links = tuple(Link(case.id, case.number, case.title, case.source) for case in cases.values())
        return Page(tuple(dict.fromkeys(names)), links, tuple(prompts), self._rolls(step, cases), dice)

    def prompt(self, cue: Cue) -> Prompt:
        case = next((case for name in cue.cases for case in self.linker.cases(name)), None)
        number = next(filter(None, map(normalise, cue.cases)), None)
        name = number or (case.number or case.id if case else None)
        link, source = (case.id, case.source) if case else (None, None)
        if case and cue in self._carried_over and not case.source.digest:
            # It restates what was said of the real rulebook's case, and not that case itself.
            said = [*(each.source for each in case.amendments), *(each.source for each in case.rulings)]
            source = next(iter(said), source)
        return Prompt(Reminder(reminder_id(cue.text), "due", cue.text, name, link, source), cue.when)

    def modifiers(self) -> dict[str, tuple[RollModifier, ...]]:
        found: dict[str, tuple[RollModifier, ...]] = {}
        for modifier in self._procedure.modifiers:
            for chart in self._charts_named(modifier.roll):
                found[chart.id] = (*found.get(chart.id, ()), modifier)
        return found

    def _rolls(self, step: Step, cases: dict[str, Case]) -> tuple[str, ...]:
        if step.rolls or not step.source:
            named = (
                [name] if is_dice(name) else map(self._name, self._charts_named(name)) for name in step.rolls
            )
            return tuple(name for names in named for name in names)
        near, text = self._with_sections(step, cases), step.text.lower()
        charts = [chart for chart in self._charts if chart.in_play]
        own = [chart for chart in charts if " " in chart.title and chart.title.lower() in text]
        own += (chart for chart in charts if not cases.keys().isdisjoint(chart.named_in[1:]))
        own += (chart for chart in charts if chart.link in near)
        # A chart that no rule names goes with a step and a case of its own name.
        subjects = {topic(self.linker.rulebook.by_id[id_].title) for id_ in near}
        names = ((chart, topic(NAMES_A_CHART.sub("", chart.title))) for chart in charts)
        own += (chart for chart, name in names if name in subjects and name & topic(step.title))
        return tuple(dict.fromkeys(map(self._name, own)))[:_MOST_ROLLS]

    def _with_sections(self, step: Step, cases: dict[str, Case]) -> set[str]:
        """The ids of a step's cases and, unless it holds steps of its own, of their sub-cases."""
        below = (each.id for case in cases.values() for each in self.linker.rulebook.descendants(case))
        return {*cases, *(() if step.steps else below)}

    def _charts_named(self, name: str) -> list[Chart]:
        homes = [case.id for case in self.linker.cases(name)]
        titled = [chart for chart in self._charts if name_key(chart.title) == name_key(name)]
        return (titled or [chart for chart in self._charts if chart.link in homes])[:1]

    def _name(self, chart: Chart) -> str:
        return chart.title if sum(other.title == chart.title for other in self._charts) == 1 else chart.id
