"""Making a guide: each step gets its cases, its tables and its reminders."""

from pathlib import Path

from assistant.play.guide import Guide, Page, Prompt
from assistant.play.procedure.load import load_procedure
from assistant.play.reminders import Gatherer, reminder_id
from assistant.play.results import Chart, Link, Origin, Reminder
from assistant.wording import place
from rules_index.cache import stamp_of
from rules_index.library import Game
from rules_index.library.play_aids import charts_of, sequence_of
from rules_index.model.chart import Charts
from rules_index.model.dice import is_dice
from rules_index.model.number import normalise
from rules_index.model.procedure import Cue, Procedure, Step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.sequence.links import Linker, name_key

NO_SEQUENCE = "No sequence of play was found in this game's documents."


def bind(game: Game, rulebook: Rulebook, written: tuple[Origin, Path, bytes] | None) -> Guide:
    origin: Origin
    if written:
        origin, path, content = written
        procedure = load_procedure(content, str(path))
        notice = procedure.partial
    else:
        procedure = sequence_of(game, rulebook)
        notice = _where_found(procedure)
        origin = "found" if procedure.steps else "none"
    binder = _Binder(rulebook, charts_of(game, rulebook), procedure, origin)
    tests = (test for condition in procedure.conditions for test in condition.tests)
    rules = {test.value: binder.linker.in_play(test.value) for test in tests if test.kind == "rule"}
    if unknown := [name for name, in_play in rules.items() if in_play is None]:
        notice += f" The documents have no rule called {' or '.join(unknown)}, so it counts as not in play."
    placed = [binder.prompt(cue) for cue in procedure.reminders if cue.at and cue.when]
    return Guide(
        procedure,
        origin,
        stamp_of(written[2] if written else list(procedure.by_id)),
        notice.strip(),
        {id_: binder.page(step) for id_, step in procedure.by_id.items()},
        {name: bool(in_play) for name, in_play in rules.items()},
        (*(binder.prompt(cue) for cue in procedure.reminders if not cue.at), *binder.weather),
        (*placed, *binder.due),
    )


def _where_found(procedure: Procedure) -> str:
    if not procedure.steps:
        return NO_SEQUENCE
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
        texts = [step.text for step in procedure.by_id.values() if step.when]
        said = " ".join([*texts, *(box.reminder.text for box in self.weather)])
        due = self.gatherer.falling_due(rules_too=origin != "bundled")
        # With the original in place of its digest, a bundled reminder would be given twice.
        cues = procedure.cues if origin == "bundled" else []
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
        prompts += [prompt for prompt in due if prompt.reminder.text not in step.text]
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
        links = tuple(Link(case.id, case.number, case.title, case.source) for case in cases.values())
        return Page(tuple(dict.fromkeys(names)), links, tuple(prompts), self._rolls(step, cases))

    def prompt(self, cue: Cue) -> Prompt:
        case = next((case for name in cue.cases for case in self.linker.cases(name)), None)
        number = next(filter(None, map(normalise, cue.cases)), None)
        name = number or (case.number or case.id if case else None)
        link, source = (case.id, case.source) if case else (None, None)
        return Prompt(Reminder(reminder_id(cue.text), "due", cue.text, name, link, source), cue.when)

    def _rolls(self, step: Step, cases: dict[str, Case]) -> tuple[str, ...]:
        if not step.rolls and step.source:
            named = (
                chart
                for chart in self._charts
                if chart.link in cases or (" " in chart.title and chart.title.lower() in step.text.lower())
            )
            return tuple(self._name(chart) for chart in named if chart.in_play)
        found = []
        for name in step.rolls:
            homes = [case.id for case in self.linker.cases(name)]
            charts = [chart for chart in self._charts if name_key(chart.title) == name_key(name)]
            charts = charts or [chart for chart in self._charts if chart.link in homes]
            found += [name] if is_dice(name) else [self._name(chart) for chart in charts[:1]]
        return tuple(found)

    def _name(self, chart: Chart) -> str:
        return chart.title if sum(other.title == chart.title for other in self._charts) == 1 else chart.id
