"""Commands in the walkthrough: starting and resuming a game, moves, reminders and the log."""

from functools import partial
from pathlib import Path

from assistant.tui.background import in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.dialog import tick_box
from assistant.tui.dialogs.tracks import TracksDialog
from assistant.tui.menu import WALK
from assistant.tui.messages import Change, Run
from assistant.views.actions import Copy
from assistant.views.blocks import Block, Prose, Row, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import button, text
from assistant.views.walk import reminders_view, saves_view
from rules_index.files import keep_copy, write_atomically, writing

_WEATHERS = ("good", "rain", "mud", "snow")


async def new_game(screen: BaseScreen) -> None:
    play, playable = screen.session.play, bool(screen.shown.outline.steps)
    offered = await in_thread(partial(play.optional_rules, in_save=False)) if playable else []
    rules, outline = {layer.id: layer.in_play for layer in offered}, screen.shown.outline
    scenarios = [*((title, title) for title in outline.scenarios), ("No scenario: every rule is in play", "")]
    scenario = await screen.choose("Which scenario?", scenarios) if outline.scenarios else ""
    set_up = {"wanted": outline.has_set_up}

    def box(label: str, held: dict[str, bool], key: str) -> Block:
        return Prose(tick_box(label, held[key], partial(held.update, {key: not held[key]})))

    def view(_: Presenter) -> list[Block]:
        lead = text("Tick the optional rules that you are playing with, then Start.", "aside")
        boxes = [box(each.title or each.id, rules, each.id) for each in offered]
        first = [box("Go through the set-up first", set_up, "wanted")] if outline.has_set_up else []
        return spaced([first, [Prose(lead)] if boxes else [], boxes])

    if scenario is None:
        return
    if (offered or outline.has_set_up) and not await screen.sheet("Start a game", view, "Start"):
        return
    if playable:
        await screen.change(partial(play.start, None, rules, scenario or None, set_up["wanted"]))
    screen.follow(Run("show_walk"))


async def tracks(screen: BaseScreen) -> None:
    def held() -> dict[str, float]:
        return screen.shown.position.tracks if screen.shown.position else {}

    question = "A name and a number, such as “Supply = 7”. A name that is new starts a track."
    while await screen.app.push_screen_wait(TracksDialog(held, screen.move)):
        if line := await screen.words("New track, or a new value", question):
            await screen.move("track_line", line if line[-1].isdigit() else f"{line} = 0")


async def go_on(screen: BaseScreen) -> None:
    position = screen.shown.position
    if not position:
        await new_game(screen)
    elif not position.choices:
        await screen.move("next")
    elif choice := await screen.choose(position.path[-1], [(each, each) for each in position.choices]):
        await screen.move("choose", choice, at=position.stamp)


async def go_back(screen: BaseScreen) -> None:
    await screen.move("back")


async def undo(screen: BaseScreen) -> None:
    await screen.move("undo")


async def redo(screen: BaseScreen) -> None:
    await screen.move("redo")


async def leave(screen: BaseScreen) -> None:
    await screen.move("leave")


async def set_state(screen: BaseScreen) -> None:
    position = screen.shown.position
    held = {**position.state, "turn": str(position.turn)} if position else {}
    names = dict.fromkeys(("turn", "weather", "date", *held, *(position.settable if position else ())))
    now = {name: held.get(name, "") for name in names if position and name in position.settable}
    options = [(text(key.capitalize()) + text(f"  {value}", "muted"), key) for key, value in now.items()]
    if (key := await screen.choose("What has changed?", options)) and (
        value := await _value(screen, key, now[key])
    ):
        await screen.move("set", {key: value})


async def _value(screen: BaseScreen, key: str, now: str) -> str | None:
    """The likely values can be clicked; any other is typed."""
    turns = range(max(int(now) - 1, 1), int(now) + 4) if key == "turn" else ()
    likely = _WEATHERS if key == "weather" else [str(turn) for turn in turns]
    options = [*((each.capitalize(), each) for each in likely if each != now), ("Another…", "")]
    chosen = await screen.choose(key.capitalize(), options) if likely else ""
    if chosen != "":
        return chosen
    question = f"The {key} from now on" + (", such as 1942-10." if key == "date" else ".")
    return await screen.words(key.capitalize(), question, now, "Set")


async def restore_reminders(screen: BaseScreen) -> None:
    await screen.move("restore_reminders")


async def pin(screen: BaseScreen) -> None:
    question = "What should Umpire remind you of, each time the game comes to this step?"
    if words := await screen.words("Pin a reminder", question):
        await screen.move("pin", words)


async def log_note(screen: BaseScreen) -> None:
    if words := await screen.words("Write in the log", "What happened?"):
        await screen.move("note", words)


async def reminders(screen: BaseScreen) -> None:
    play = screen.session.play
    await screen.sheet(
        "Reminders at this step", lambda presenter: reminders_view(presenter, play.reminders())
    )


async def saves(screen: BaseScreen) -> None:
    await screen.sheet("Saved games", lambda _: saves_view(screen.session.play.saves()))


async def log(screen: BaseScreen) -> None:
    def save(written: str) -> None:
        path = Path.cwd() / f"{screen.session.game.slug}-log.txt"
        with writing(path):
            holds_more = path.is_file() and not written.encode().startswith(path.read_bytes())
            kept = f"\nThe earlier file is kept as {keep_copy(path)}" if holds_more else ""
        write_atomically(path, written.encode())
        screen.tell(f"The log is in {path}{kept}")

    def view(_: Presenter) -> list[Block]:
        written = screen.session.play.log_text()
        buttons = Row(
            [button("Copy", Copy(written)), button("Save as a file", Change(partial(save, written)))]
        )
        return spaced([[buttons], [Prose(text(line)) for line in written.splitlines()]])

    await screen.sheet("Log", view)


async def procedure(screen: BaseScreen) -> None:
    path = str(await in_thread(screen.session.play.own_procedure))
    how = "Edit this file in any text editor. Umpire follows it as soon as you save it."
    blocks = spaced(
        [[Prose(text(how))], [Prose(text(path, "strong"))], [Row([button("Copy the path", Copy(path))])]]
    )
    await screen.sheet("Sequence of play", lambda _: blocks)


async def walk_menu(screen: BaseScreen) -> None:
    options = [(entry.title, entry.action) for entry in WALK if screen.check_action(entry.action, ())]
    if action := await screen.choose("The game under way", options):
        screen.follow(Run(action))
