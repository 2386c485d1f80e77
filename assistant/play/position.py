"""Describing where a saved game stands."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.play import settings, tracks
from assistant.play.engine import Engine
from assistant.play.guide import Guide, Page, Prompt
from assistant.play.outline import Outliner
from assistant.play.procedure import phrasing
from assistant.play.results import Position, Reminder
from assistant.play.saves import Save
from assistant.play.state import State, values_of
from rules_index.cache import stamp_of
from rules_index.model.procedure import FIRST_TURN, Procedure, Step

_SHOWN = 3
"""How many reminders are shown beyond those that are pinned or due."""
_NEWS_SHOWN = 4
_SCREENFUL = 5
_IDLE = Step("No step this turn", text="None of the steps applies on this turn.")


def path_of(procedure: Procedure, state: State) -> tuple[str, ...]:
    """The titles down to the step, without the questions that were answered on the way."""
    line = [procedure.by_id[frame.step] for frame in state.trail] or [_IDLE]
    titles = [step.title for step in line[:-1] if step.order != "choose" or step.loops] + [line[-1].title]
    return tuple(title for place, title in enumerate(titles) if titles[place + 1 : place + 2] != [title])


def position_of(guide: Guide, save: Save, notices: Sequence[str]) -> Position:
    procedure, state = guide.procedure, save.state
    engine, outliner = Engine(procedure, guide.rules), Outliner(guide, state)
    step = engine.step(state) or _IDLE
    line = [procedure.by_id[frame.step] for frame in state.trail]
    pages = [guide.pages[each.id] for each in reversed(line)]
    page = next((page for page in pages if page.cases), Page())
    options = engine.options(state)
    closed = [
        replace(outliner.row(option, "skipped"), reason=phrasing.only(option))
        for option in (step.steps if options else ())
        if option.when and option not in options
    ]
    duties = next((each for each in reversed(line[:-1]) if each.order == "any order"), None)
    shown, held_back = ranked_reminders(guide, save)
    every = values_of(procedure, state).items()
    unshown = ("turn", FIRST_TURN)
    values = {
        name: value for name, value in every if name not in unshown and not name.startswith(tracks.PREFIX)
    }
    for each, frame in zip(line, state.trail, strict=True):
        if each.repeat is None and each.title == "Round":
            values["round"] = str(frame.passes + 1)
        elif each.repeat and each.loops:
            values["round"] = f"{frame.passes // (len(frame.sides) or 1) + 1} of {each.repeat}"
    return Position(
        turn=state.turn,
        path=path_of(procedure, state),
        text=step.text,
        cases=page.cases,
        choices=tuple(option.title for option in options),
        reminders=tuple(shown),
        state=values,
        step=step.id,
        links=page.links,
        source=step.source if step.text else None,
        closed=tuple(closed),
        checklist=outliner.rows(duties.steps, duties, "current") if duties else (),
        rolls=pages[0].rolls if pages else (),
        dice=pages[0].dice if pages else (),
        tracks=tracks.tracks_of(procedure, state),
        has_weather=guide.has_weather,
        settable=settings.settable(procedure),
        more_reminders=len(held_back),
        partial=bool(procedure.partial),
        save=save.name,
        notices=tuple(notices),
        stamp=stamp_of(state.turn, state.trail),
    )


def ranked_reminders(guide: Guide, save: Save) -> tuple[list[Reminder], list[Reminder]]:
    """Those that are shown, and those held back, each with the most relevant first."""
    state = save.state
    values = values_of(guide.procedure, state)
    here = [frame.step for frame in state.trail]
    seen = set(save.dismissed)
    said = guide.procedure.by_id[here[-1]].text if here else ""

    def due(prompts: Sequence[Prompt], *otherwise: dict[str, str]) -> list[Reminder]:
        found = []
        for prompt in prompts:
            holds = not prompt.when or any(
                prompt.when.holds(each, guide.rules) for each in (values, *otherwise)
            )
            if holds and prompt.reminder.id not in seen:
                seen.add(prompt.reminder.id)
                found.append(prompt.reminder)
        return found

    # A pin whose step is gone from the procedure comes up everywhere, so that it is not lost.
    pins = [pin for pin in save.pins if pin.step in here or pin.step not in guide.pages]
    prompts = []
    for depth in reversed(range(len(here))):
        # What the documents say of a whole phase is said as it opens, and not again at each step in it.
        opening = all(_opens(guide, state, inner) for inner in range(depth + 1, len(here)))
        prompts += [
            each for each in guide.pages[here[depth]].prompts if opening or each.reminder.kind == "due"
        ]
    standing = due([*(each for each in prompts if each.reminder.kind == "due"), *guide.standing])
    fresh = [each for each in guide.news if each.when and not each.when.names.isdisjoint(state.fresh)]
    # A change is news to both players, whoever is playing when it comes.
    sides = [{**values, "side": side} for side in guide.procedure.sides]
    news = due([each for each in fresh if each.reminder.text not in said], *sides)
    first = [
        *(Reminder(pin.id, "pinned", pin.text) for pin in pins),
        *news[:_NEWS_SHOWN],
        *standing[:_SCREENFUL],
    ]
    close, room = due([each for each in prompts if not each.lesser]), max(1, _SCREENFUL - len(first))
    room = min(room, _SHOWN)
    return [*first, *close[:room]], [
        *standing[_SCREENFUL:],
        *close[room:],
        *news[_NEWS_SHOWN:],
        *due(prompts),
    ]


def _opens(guide: Guide, state: State, depth: int) -> bool:
    """Whether the step at this depth is the first stop inside its parent."""
    outer, frame = state.trail[depth - 1], state.trail[depth]
    parent = guide.procedure.by_id[outer.step]
    if parent.text or parent.order == "choose" or outer.done:
        return False
    return parent.order == "any order" or all(
        step.id in state.skipped for step in parent.steps[: frame.index]
    )
