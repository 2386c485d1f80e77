"""The saved game: the step, starting a game, its values, reminders and log."""

from assistant.play.results import Outline, Position
from assistant.views.actions import Command, Copy, Move
from assistant.views.blocks import Block, Ends, Prose, Row, section, spaced
from assistant.views.dice import outcome_view
from assistant.views.text import Text, button, link, text
from assistant.views.walk import (
    outline_notice,
    progress_view,
    reminders_view,
    saves_view,
    state_items,
    step_view,
)
from assistant.web.addresses import Go
from assistant.web.forms import Field, Form, Option
from assistant.web.pages.asking import clock_time
from assistant.web.pages.buttons import moved
from assistant.web.visit import Outcome, Page, Visit

_WEATHERS = ("good", "rain", "mud", "snow")
_LOG_LINES = 200
_LETTERS_OF_CHOICES = 32


def now(visit: Visit) -> Page:
    position, outline = visit.state.position, visit.state.outline
    steps = section(text("Sequence of play"), progress_view(outline, playing=position is not None)[0])
    if not position:
        return Page("Turn", "turn", [_invitation(visit, outline)], after=steps)
    step = [Row(state_items(position), " · "), *step_view(visit.presenter, position, outline.procedures)]
    parts = [step, _last_roll(visit), [_other_moves(visit, outline)]]
    return Page("Turn", "turn", parts, after=steps, controls=_moves(position), titled=False)


def start_form(visit: Visit) -> Page:
    outline, offered = visit.state.outline, visit.session.play.optional_rules(in_save=False)
    rules = [Option(layer.id, layer.title or layer.id, layer.in_play) for layer in offered]
    scenarios = [
        *(Option(each, each) for each in outline.scenarios),
        Option("", "None: every rule is in play"),
    ]
    set_up = [Option("1", "Go through the set-up first", chosen=True)]
    fields = [Field("name", "A name for it, if you like")]
    fields += [Field("scenario", "Scenario", "radio", options=scenarios, required=True)] * bool(
        outline.scenarios
    )
    fields += [Field("rule", "Optional rules in play", "checkbox", options=rules)] * bool(rules)
    fields += [Field("set-up", "Set-up", "checkbox", options=set_up)] * outline.has_set_up
    kept = "It starts for the whole table. The game under way is kept among the saved games."
    lead = [Prose(text(kept, "remark"))] * bool(visit.state.position)
    return Page("Start a game", "turn", [lead, Form(visit.at("start"), "Start", fields, leaves=True)])


def start(visit: Visit) -> Outcome:
    play, ticked = visit.session.play, visit.values.getlist("rule")
    rules = {layer.id: layer.id in ticked for layer in play.optional_rules(in_save=False)}
    name, scenario = (visit.value(each) or None for each in ("name", "scenario"))
    return moved(play.start(name, rules, scenario, bool(visit.value("set-up"))), visit.at("turn"))


def state_form(visit: Visit) -> Page:
    """A form for each value, so that setting one never puts back another that someone has just changed."""
    position = visit.session.play.status()
    held, forms = {**position.state, "turn": str(position.turn)}, []
    for name in position.settable:
        likely = [Option(each, each) for each in _WEATHERS if name == "weather"]
        field = Field(
            "value", name.capitalize(), "number" if name == "turn" else "text", held.get(name, ""), likely
        )
        forms.append(Form(visit.at("state", name=name), "Set", [field], leaves=True))
    track = Field("value", "A track, new or old, as in “Supply = 7”", required=True)
    return Page("What has changed?", "turn", [*forms, Form(visit.at("state"), "Set", [track], leaves=True)])


def set_state(visit: Visit) -> Outcome:
    """Set the value of this name; with no name, a track."""
    play, name, value = visit.session.play, visit.value("name"), visit.value("value")
    return moved(
        play.move("set", {name: value}) if name else play.move("track_line", value), visit.at("turn")
    )


def reminders(visit: Visit) -> Page:
    listed = reminders_view(visit.presenter, visit.session.play.reminders())
    back = Row([button("Bring back those dismissed", Move("restore_reminders", ""))])
    field = Field("text", "Your own reminder, for this step", required=True, once=True)
    return Page(
        "Reminders at this step", "turn", [[*listed, back], Form(visit.at("reminders"), "Pin it", [field])]
    )


def pin(visit: Visit) -> Outcome:
    return moved(visit.session.play.move("pin", visit.value("text")))


def saves(visit: Visit) -> Page:
    return Page("Saved games", "turn", [saves_view(visit.session.play.saves())])


def log(visit: Visit) -> Page:
    """The latest lines first, where a thumb need not scroll for them."""
    written = visit.session.play.log_text()
    entries = reversed(visit.session.play.log()[-_LOG_LINES:])
    lines = [Prose(text(each.text), text(f"Turn {each.turn}  ", "remark", "muted")) for each in entries]
    form = Form(visit.at("log"), "Write it", [Field("text", "What happened?", required=True, once=True)])
    return Page("Log", "turn", [form, [Row([button("Copy the whole log", Copy(written))]), *lines]])


def write_in_log(visit: Visit) -> Outcome:
    return moved(visit.session.play.move("note", visit.value("text")))


def _invitation(visit: Visit, outline: Outline) -> list[Block]:
    if not outline.steps:
        return [visit.presenter.notice(outline.notice, "aside")]
    about = "Umpire can keep the table's place in the turn, and bring up the rules that apply at each step."
    buttons = [
        button("Start a game", Command("new_game"), "main"),
        button("Saved games", Go(visit.at("saves"))),
    ]
    return spaced([[Prose(text(about))], [Row(buttons)], outline_notice(outline)])


def _moves(position: Position) -> list[Block]:
    """Next; or the choices, where they are short enough to stand side by side."""
    backward = button("◀ Back", Move("back", "")) + " " + button("Undo", Move("undo", ""))
    if not position.choices:
        return [Ends(backward, button("Next ▶", Move("next", ""), "main"))]
    fit = len(position.choices) * max(map(len, position.choices)) <= _LETTERS_OF_CHOICES
    choices = [Row([button(each, Move("choose", each), "main") for each in position.choices])]
    return [*choices * fit, Ends(backward, text("Choose above", "remark", "muted"))]


def _other_moves(visit: Visit, outline: Outline) -> Block:
    inside = any(each.status == "current" for each in outline.procedures)
    pages = {"Set a value or track": "state", "Reminders": "reminders", "Log": "log", "Saved games": "saves"}
    return Row(
        [
            button("Leave this procedure", Move("leave", "")) if inside else Text(),
            button("Redo", Move("redo", "")),
            *(button(label, Go(visit.at(to))) for label, to in pages.items()),
        ]
    )


def _last_roll(visit: Visit) -> list[Block]:
    shown = next((each for each in visit.session.table.shown() if each.roll), None)
    if not shown or not shown.roll:
        return []
    title = link(f"Last roll, at {clock_time(shown)}", Go(visit.at("table", id=shown.id)))
    return section(title, outcome_view(visit.presenter, shown.roll)[:1])
