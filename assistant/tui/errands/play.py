"""Errands in the walkthrough: starting and resuming a game, choices, the log and dice."""

from functools import partial
from pathlib import Path

from assistant.play.procedure.own import write_own
from assistant.play.saves import list_saves
from assistant.play.walk import Walk, optional_rules
from assistant.tui.background import in_thread
from assistant.tui.dialogs.dialog import Words
from assistant.tui.draw.blocks import Block, Row, Text, spaced
from assistant.tui.draw.ink import ASIDE, MUTED, button, ink
from assistant.tui.draw.lists import draw_saves, tick_box
from assistant.tui.draw.walk import draw_reminder
from assistant.tui.errands.host import Host
from assistant.tui.menu import WALK
from assistant.tui.messages import Act, Change, Copy
from assistant.wording import plain
from rules_index.files import write_atomically

_WEATHERS = ("good", "rain", "mud", "snow")


async def new_game(host: Host) -> None:
    game = host.sitting.game
    offered = await in_thread(partial(optional_rules, game)) if host.sitting.outline.steps else []
    rules = {layer.id: layer.in_play for layer in offered}

    def draw() -> list[Block]:
        boxes = [
            Text(
                tick_box(
                    each.title or each.id,
                    rules[each.id],
                    partial(rules.update, {each.id: not rules[each.id]}),
                )
            )
            for each in offered
        ]
        return spaced(
            [[Text(ink("Tick the optional rules that you are playing with, then Start.", ASIDE))], boxes]
        )

    if offered and not await host.sheet("Start a game", draw, "Start"):
        return
    if host.sitting.outline.steps:
        await host.change(partial(Walk.start, game, None, rules))
    host.post_message(Act("show_walk"))


async def go_on(host: Host) -> None:
    position = host.sitting.position
    if not position or not position.choices:
        await host.move(Walk.next)
    elif choice := await host.choose(position.path[-1], [(each, each) for each in position.choices]):
        await host.move(lambda walk: walk.choose(choice))


async def go_back(host: Host) -> None:
    await host.move(Walk.back)


async def undo(host: Host) -> None:
    await host.move(Walk.undo)


async def redo(host: Host) -> None:
    await host.move(Walk.redo)


async def leave(host: Host) -> None:
    await host.move(Walk.leave)


async def set_state(host: Host) -> None:
    position = host.sitting.position
    now = {"turn": str(position.turn), "weather": "", "date": "", **position.state} if position else {}
    options = [(ink(key.capitalize()) + ink(f"  {value}", MUTED), key) for key, value in now.items()]
    if (key := await host.choose("What has changed?", options)) and (
        value := await _value(host, key, now[key])
    ):
        await host.move(lambda walk: walk.set({key: value}))


async def _value(host: Host, key: str, now: str) -> str | None:
    """The likely values can be clicked; any other is typed."""
    turns = range(max(int(now) - 1, 1), int(now) + 4) if key == "turn" else ()
    likely = _WEATHERS if key == "weather" else [str(turn) for turn in turns]
    options = [*((each.capitalize(), each) for each in likely if each != now), ("Another…", "")]
    chosen = await host.choose(key.capitalize(), options) if likely else ""
    if chosen != "":
        return chosen
    question = f"The {key} from now on" + (", such as 1942-10." if key == "date" else ".")
    return await host.app.push_screen_wait(Words(key.capitalize(), question, now, "Set"))


async def restore_reminders(host: Host) -> None:
    await host.move(Walk.restore_reminders)


async def pin(host: Host) -> None:
    question = "What should Umpire remind you of, each time the game comes to this step?"
    if text := await host.app.push_screen_wait(Words("Pin a reminder", question)):
        await host.move(lambda walk: walk.pin(text))


async def log_note(host: Host) -> None:
    if text := await host.app.push_screen_wait(Words("Write in the log", "What happened?")):
        await host.move(lambda walk: walk.note(text))


async def reminders(host: Host) -> None:
    def draw() -> list[Block]:
        pen, walk = host.sitting.pen, host.sitting.walk
        found = walk.reminders() if walk else ()
        notice = pen.digest_notice(each.source for each in found if each.source)
        return spaced([notice, *(draw_reminder(pen, each) for each in found)])

    await host.sheet("Reminders at this step", draw)


async def saves(host: Host) -> None:
    game = host.sitting.game
    await host.sheet("Saved games", lambda: draw_saves(list_saves(game), partial(Walk.open, game)))


async def log(host: Host) -> None:
    def save(text: str) -> None:
        path = Path.cwd() / f"{host.sitting.game.slug}-log.txt"
        write_atomically(path, text.encode())
        host.notify(plain(f"The log is in {path}"), markup=False)

    def draw() -> list[Block]:
        text = str(host.sitting.move(Walk.log_text))
        actions = [
            button("Copy", partial(Copy, text)),
            button("Save as a file", partial(Change, partial(save, text))),
        ]
        return spaced([[Row(actions)], [Text(ink(line)) for line in text.splitlines()]])

    await host.sheet("Log", draw)


async def procedure(host: Host) -> None:
    path = await in_thread(partial(write_own, host.sitting.game))
    how = "Edit this file in any text editor. Umpire follows it as soon as you save it."
    blocks = spaced(
        [
            [Text(ink(how))],
            [Text(ink(str(path), "bold"))],
            [Row([button("Copy the path", partial(Copy, str(path)))])],
        ]
    )
    await host.sheet("Sequence of play", lambda: blocks)


async def walk_menu(host: Host) -> None:
    options = [(entry.title, entry.action) for entry in WALK if host.check_action(entry.action, ())]
    if action := await host.choose("The game under way", options):
        host.post_message(Act(action))
