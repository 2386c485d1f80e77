"""The walkthrough: where the game stands, what to do now, the turn's steps, and the saved games."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from assistant import wording
from assistant.play.results import Outline, OutlineStep, Position, Reminder, SaveInfo
from assistant.session.results import NextStep
from assistant.views.actions import Command, Move, Resume, RollOn
from assistant.views.blocks import Block, Brief, Group, Panel, Prose, Row, section, spaced
from assistant.views.presenter import CELL_EDGE, Presenter, badges
from assistant.views.text import Style, Text, Tone, badge, button, link, text
from rules_index.model.procedure import SCENARIO
from rules_index.model.procedure import START as START_DATE

START = button("Start a game", Command("new_game"))

_SIGNS: dict[str, tuple[str, Tone]] = {
    "done": ("✓", "good"),
    "current": ("▶", "accent"),
    "todo": ("○", "muted"),
    "skipped": ("–", "muted"),
}
_STYLES: dict[str, tuple[Style, ...]] = {
    "done": ("muted",),
    "current": ("strong", "accent"),
    "todo": (),
    "skipped": ("skipped",),
}
_UNSAID = ("second player", "last year", START_DATE)
"""Values that follow from others."""
_BY_ONE = (("−", "-1"), ("+", "+1"))
_LIST_MARKER = re.compile(r"(?:•|\(?\w{1,2}[.)]) ")
_DATES = re.compile(r" \([^()]*\d{4}\)$")
"""What closes a scenario's title in "The Ford (3–9 June, 1805)"."""
_SHORT_LINE = 60
"""In characters. Lines as short as this, one after another, are a list without markers."""
_WORDS_OF_A_RULE = 90
_MOST_SUB_CASES = 8
_MOST_CASES_OF_A_STEP = 6


def state_items(position: Position, brief: bool = False) -> list[Text]:
    """The turn, year, side, weather, date and, unless `brief`, every other value, each as a link."""
    state = {name: value for name, value in position.shown.items() if name not in _UNSAID}
    side, weather, date, last = (state.pop(name, "") for name in ("side", "weather", "date", "last turn"))
    if date and SCENARIO in state:
        state[SCENARIO] = _DATES.sub("", state[SCENARIO])
    turn = f"Turn {position.turn}" + (f" of {last}" if last else "")
    within = next((name for name in state if name.startswith("turn of ")), "")
    if unit := within.removeprefix("turn of "):
        turn = f"{unit.capitalize()} {state.pop(unit)}, turn {state.pop(within)}"
    fought = state.pop("round", "")
    said = [fought and f"round {fought}", side, "good weather" if weather == "good" else weather, date]
    said += [_labelled(name, value) for name, value in state.items() if value != "0" and not brief]
    rest = [link(words[0].upper() + words[1:], Command("set_state"), "strong") for words in said if words]
    return [link(turn, Command("set_state"), "strong", "accent"), *rest]


def _labelled(name: str, value: str) -> str:
    """A value with its name, unless it says that itself, as "Scenario 2" does."""
    return value if value.casefold().startswith(f"{name} ") else f"{name}: {value}"


def tracks_view(position: Position) -> list[Block]:
    """Each count on one line, between the buttons that lower and raise it."""

    def track(name: str, value: float) -> Text:
        lower, higher = (button(sign, Move("track_line", f"{name} {by}")) for sign, by in _BY_ONE)
        return text(" ").join([text(name, "muted"), text(f"{value:g}", "strong"), lower, higher])

    return [Row([track(*each) for each in position.tracks.items()], "   ")] if position.tracks else []


def position_view(presenter: Presenter, position: Position) -> list[Block]:
    """The state of the game, over its step."""
    state = Row([*state_items(position), text("partial sequence" * position.partial, "aside")], " · ")
    return [state, *step_view(presenter, position)]


def step_view(
    presenter: Presenter, position: Position, procedures: Sequence[OutlineStep] = ()
) -> list[Block]:
    """What to do now. `procedures` are offered as buttons."""
    *above, title = position.path or ("",)
    name: list[Block] = [
        Row([text(part, "muted") for part in above], " › "),
        Prose(text(title, "strong", "accent")),
    ]
    cases = [presenter.case(each.id) for each in position.links] or list(map(text, position.cases))
    source = position.source or next((each.source for each in position.links if not position.text), None)
    rolls = [button(f"Roll: {what}", RollOn(what)) for what in position.rolls]
    rolls += [button(f"Roll: {use.title.lower()}", RollOn(use.dice)) for use in position.dice]
    reminders = _reminders(presenter, position.reminders)
    if position.more_reminders:
        reminders.append([Row([button(f"{position.more_reminders} more", Command("reminders"))])])
    entries = [button(each.title, Move("enter", each.id)) for each in procedures]
    groups: list[Sequence[Block]] = [
        [presenter.notice(notice) for notice in position.notices],
        name + (_step_text(presenter, step_words(presenter, position)) or _sub_cases(presenter, position)),
        _choices(position),
        [
            _step(duty, 0, jumps=True, number=f"{number}. ")
            for number, duty in enumerate(position.checklist, 1)
        ],
        [Row(rolls)] if rolls else [],
        tracks_view(position),
        [Row([text("Rule:", "muted"), *cases, badges(source) if source else Text()], "  ")] if cases else [],
        section(text("⚑ Reminders", "strong", "doubt"), spaced(reminders)),
        [Row([text("At any time:", "muted"), *entries])] if entries else [],
    ]
    sources = (each.source for parts in (position.links, position.reminders) for each in parts)
    return [*spaced(groups), *presenter.digest_notice(sources)]


def step_words(presenter: Presenter, position: Position) -> str:
    """The step's own words, or else the opening of a case that governs it and does not just list it."""
    if position.text:
        return position.text[0].upper() + position.text[1:]  # they may have followed a colon
    cases = (presenter.rulebook.by_id.get(each.id) for each in position.links)
    texts = (case.text for case in cases if case and case.text)
    words = next((each for each in texts if not _lists(each, position.path[-1])), "").split(" ")
    return " ".join(words[:_WORDS_OF_A_RULE]) + "…" * (len(words) > _WORDS_OF_A_RULE)


def _lists(rule: str, title: str) -> bool:
    """Whether the title is one line among those of the rule."""
    lines = rule.splitlines()
    bare = (line[marker.end() :] if (marker := _LIST_MARKER.match(line)) else line for line in lines)
    return len(lines) > 1 and title in (line.strip(" .") for line in bare)


def reminders_view(presenter: Presenter, reminders: Sequence[Reminder]) -> list[Block]:
    listed = spaced(_reminders(presenter, reminders)) or [
        Prose(text("There is nothing to remember at this step."))
    ]
    return [*listed, *presenter.digest_notice(each.source for each in reminders)]


def outline_view(outline: Outline) -> list[Block]:
    """Every step of the turn with its cases, and then the sub-procedures."""

    def lines(steps: Sequence[OutlineStep], depth: int = 0) -> Iterator[Block]:
        for step in steps:
            numbers = [each.case for each in step.links if each.case][:_MOST_CASES_OF_A_STEP]
            yield _step(step, depth, jumps=False, cases=f" [{', '.join(numbers)}]" if numbers else "")
            yield from lines(step.steps, depth + 1)

    procedures = section(
        text("Sub-procedures, to enter at any time", "strong"), list(lines(outline.procedures))
    )
    edit = [Row([button("Change the sequence", Command("procedure"))])] * (
        outline.origin in ("found", "none")
    )
    scenarios = section(text("Scenarios", "strong"), scenarios_view(outline))
    return spaced([[*outline_notice(outline), *edit], list(lines(outline.steps)), procedures, scenarios])


def scenarios_view(outline: Outline) -> list[Block]:
    return [Prose(text(title), text(f"{n}. ", "muted")) for n, title in enumerate(outline.scenarios, 1)]


def outline_notice(outline: Outline) -> list[Block]:
    """What a partial sequence lacks, or where a found one was read."""
    marker = badge("partial", "doubt") + " " if outline.partial else Text()
    return [Prose(text(outline.notice, "remark", "aside"), marker)] if outline.notice else []


def progress_view(outline: Outline, playing: bool) -> tuple[list[Block], int]:
    """The turn's steps, unfolded only around the current one; and that one's place among the blocks."""

    def unfolded(steps: Sequence[OutlineStep], depth: int) -> Iterator[tuple[OutlineStep, int]]:
        for step in steps:
            yield step, depth
            if step.status == "current" or (step.status == "todo" and (depth == 0 or not playing)):
                yield from unfolded(step.steps, depth + 1)

    steps = list(unfolded([*outline.steps, *(p for p in outline.procedures if p.status == "current")], 0))
    here = max((place for place, (step, _) in enumerate(steps) if step.status == "current"), default=0)
    blocks = [_step(step, depth, jumps=playing) for step, depth in steps]
    return spaced([blocks, outline_notice(outline) if playing else []]), here


def next_step_view(step: NextStep) -> list[Block]:
    if not step.here:
        return [Row([text("No game is under way."), START])]
    if step.moved:
        return _moved(step.here)
    return [
        Prose(text(" › ".join(step.here.path)), text("Now:  ", "muted")),
        Prose(text(step.then, "strong"), text("Next: ", "muted")),
        Row([button("Go on", Command("go_on")), button("See the turn", Command("turn"))]),
    ]


def _moved(here: Position) -> list[Block]:
    """Where a typed move has led, in brief: the whole step is in the walkthrough's own pane."""
    counts = " · ".join(f"{name} {value:g}" for name, value in here.tracks.items() if value)
    return [
        *(Prose(text(notice, "remark", "doubt")) for notice in here.notices),
        Row([*state_items(here, brief=True), link(" › ".join(here.path), Command("turn"), "strong")], " · "),
        *_choices(here),
        *([Prose(text(counts, "muted"))] if counts else []),
    ]


def saves_view(saves: Sequence[SaveInfo]) -> list[Block]:
    def entry(save: SaveInfo) -> list[Block]:
        where = text(save.problem, "bad") or text(f"Turn {save.turn}: {' › '.join(save.path)}")
        when = f"{datetime.fromisoformat(save.saved).astimezone():%d %b %Y, %H:%M}" if save.saved else ""
        state = text("in progress" * save.current, "strong", "accent")
        head = Row([link(save.name, Resume(save.name)), state, text(when, "muted")], "  ")
        return [Group([head, Prose(where)], text("▶ " if save.current else "  ", "accent"))]

    listed = spaced(map(entry, saves)) or [Prose(text("There is no saved game yet.", "aside"))]
    return spaced([listed, [Row([button("Start a new game", Command("new_game"))])]])


def _step_text(presenter: Presenter, words: str) -> list[Block]:
    """Paragraphs set apart, and the items of a list hanging from their markers."""
    groups: list[list[Block]] = []
    short = False
    for tabular, lines in groupby(words.splitlines(), key=lambda line: CELL_EDGE in line):
        for line in ["\n".join(lines)] if tabular else lines:
            if not tabular and (marker := _LIST_MARKER.match(line)):
                item = Group(presenter.running(line[marker.end() :]), text(marker[0], "muted"))
                groups[-1:] = [[*(groups[-1] if groups else ()), item]]
            elif short and len(line) < _SHORT_LINE:
                groups[-1] += presenter.running(line)
            else:
                groups.append(presenter.running(line))
            short = len(line) < _SHORT_LINE
    return spaced(groups)


def _sub_cases(presenter: Presenter, position: Position) -> list[Block]:
    """The cases under a step's own, when that is only a heading."""
    governing = (presenter.rulebook.by_id.get(each.id) for each in position.links)
    below = [child for case in governing if case for child in presenter.rulebook.children(case)]
    return [Brief(presenter.case(child.id)) for child in below[:_MOST_SUB_CASES]]


def _choices(position: Position) -> list[Block]:
    choices = enumerate(position.choices, 1)
    opened = [
        Prose(link(each, Move("choose", each)), text(f"{n}. ", "strong", "accent")) for n, each in choices
    ]
    closed = [
        Prose(text(f"{each.title}: {each.reason}", "muted"), text("–  ", "muted")) for each in position.closed
    ]
    return [*opened, *closed]


def _reminders(presenter: Presenter, reminders: Sequence[Reminder]) -> list[list[Block]]:
    groups: list[list[Block]] = []
    for place, each in enumerate(reminders, 1):
        number = each.case if each.case and presenter.rulebook.numbered(each.case) else ""
        kind = text(f"({place}) ", "muted") + text(each.kind.capitalize(), "strong", "house")
        where = text(wording.place(each.source) if each.source else "", "muted")
        about = [
            kind,
            presenter.case(each.link or each.case, number),
            where,
            button("dismiss", Move("dismiss", each.id)),
        ]
        groups.append([Panel([*presenter.exchange(each.question, each.text), Row(about, "  ")], "doubt")])
    return groups


def _step(step: OutlineStep, depth: int, jumps: bool, number: str = "", cases: str = "") -> Block:
    title = text(step.title, *_STYLES[step.status], action=Move("jump", step.id) if jumps else None)
    sign, tone = _SIGNS[step.status]
    reason = text(step.reason and f" skipped: {step.reason}", "aside")
    note = text(f" {step.note}" if step.note and step.status in ("todo", "current") else "", "aside")
    return Prose(title + text(cases, "muted") + reason, text(f"{sign} {number}", tone), depth, note)
