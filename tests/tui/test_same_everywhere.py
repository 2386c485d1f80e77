"""One script of play, through the command line, the TUI and the Python API."""

import json
import re
import shlex
from typing import NamedTuple

from assistant.api import Umpire
from assistant.play.walk import Walk

GAME = "Ashby Ford"


class Step(NamedTuple):
    command: str
    call: object
    """Takes the `Umpire`, a conversation and the walkthrough."""
    gestures: list[tuple[str, ...]]
    """Methods of the TUI's player, each with its arguments."""
    content: list[str]
    """What every front end must show."""


def typed(line, *content, command=None):
    return Step(
        command or f"ask '{line}'", lambda _, talk, __: talk.ask(line), [("say", line)], list(content)
    )


SCRIPT = [
    typed("may dragoons swim a river?", "Dragoons may swim a river at any hexside", "rules.md"),
    typed(
        "and in rain?",
        "may dragoons swim a river in rain?",
        command="ask 'and in rain?' --after 'may dragoons swim a river?'",
    ),
    typed("1.2 vs 1.3", "Exception: 1.3.", "Dragoons may swim"),
    Step(
        "show 1.2",
        lambda umpire, *_: umpire.show("1.2", game=GAME),
        [("say", "1.2")],
        ["only at a ford or a bridge", 'to "three MP"', "errata.md"],
    ),
    Step(
        "house add 1.2 Mills count as bridges",
        lambda umpire, *_: umpire.add_house_rule("1.2", "Mills count as bridges", game=GAME),
        [("click", "Add a house rule"), ("sees", "How do you play"), ("say", "Mills count as bridges")],
        ["Mills count as bridges"],
    ),
    Step(
        "walk start",
        lambda *front: front[2].start(),
        [("menu", "Start a new game"), ("sees", "Tick the optional"), ("press", "enter")],
        ["Each side writes its orders."],
    ),
    Step(
        "walk next",
        lambda *front: front[2].next(),
        [("press", "ctrl+n")],
        ["March", "Crown", "Mills count as bridges"],
    ),
    typed("what next?", "Player Turn › March", "Player Turn › Action"),
    Step("walk next", lambda *front: front[2].next(), [("press", "ctrl+n")], ["Fire", "Charge"]),
    Step(
        "walk choose Fire",
        lambda *front: front[2].choose("Fire"),
        [("click", "1. Fire")],
        ["Fire", "Volleys"],
    ),
    Step(
        "roll Volleys --rolled 4",
        lambda umpire, *_: umpire.roll("Volleys", rolled=4, game=GAME),
        [("sees", "Roll: Volleys"), ("press", "ctrl+d"), ("sees", "Real dice"), ("say", "4")],
        ["4 (own dice) → Target is shaken"],
    ),
    Step("walk back", lambda *front: front[2].back(), [("press", "escape", "ctrl+b")], ["Fire", "Charge"]),
    typed("2d6+1", "2d6+1: "),
]
LOGGED = [0, 0, 0, 0, 0, 2, 3, 3, 4, 6, 7, 8, 9]
"""How many entries the saved game's log holds after each step."""


def log_of(game):
    walk = Walk.open(game)
    return [entry.kind for entry in walk.log()] if walk else []


def assert_kept(game):
    assert [placed.note.text for placed in game.rulebook().notes] == ["Mills count as bridges"]
    assert log_of(game) == ["start", "step", "step", "step", "choice", "step", "roll", "undo", "roll"]
    assert Walk.open(game).position().choices == ("Fire", "Charge")


def missing(step, shown):
    return [words for words in step.content if words not in re.sub(r"\s+", " ", shown)]


def test_on_the_command_line(cli, game):
    for step in SCRIPT:
        assert missing(step, cli(*shlex.split(step.command), "--game", GAME).out) == [], step.command
    assert_kept(game)


def test_in_python(home, game):
    umpire = Umpire(home)
    front = umpire, umpire.conversation(game=GAME), umpire.walk(game=GAME)
    for step in SCRIPT:
        shown = json.dumps(step.call(*front), ensure_ascii=False).replace('\\"', '"')
        assert missing(step, shown) == [], step.command
    assert_kept(game)


async def test_in_the_tui(sit, game):
    async with sit(game, (169, 50)) as player:
        for step, logged in zip(SCRIPT, LOGGED, strict=True):
            for method, *arguments in step.gestures:
                await getattr(player, method)(*arguments)
            await player.until(lambda logged=logged: len(log_of(game)) == logged)
            await player.sees(*step.content)
    assert_kept(game)


async def test_a_move_through_the_same_session_shows_without_waiting_for_the_watch(sit, game, monkeypatch):
    monkeypatch.setattr("assistant.tui.background.WATCH_SECONDS", 3600)
    Walk.start(game)
    async with sit(game) as player:
        await player.sees("Orders")
        player.app.screen.session.play.move("next")
        await player.sees("Turn 1 · Crown", "March")
