"""A small invented game, and a player who sits at the keyboard."""

import asyncio
import shutil
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual import events
from textual.keys import _character_to_key

from assistant.tui.app import UmpireApp
from assistant.tui.commands import dispatch
from rules_index.library import Library
from rules_index.library.folders import gather

ASHBY = Path(__file__).parent / "ashby"
PATIENCE_SECONDS = 60


class Player:
    """Knows only what is on the screen."""

    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    async def until(self, holds):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            assert time.monotonic() < deadline, f"It never came about. The screen is:\n{self.screen}"
            await asyncio.sleep(0.02)

    async def sees(self, *words):
        await self.until(lambda: all(each in self.screen for each in words))

    async def sees_no(self, words):
        await self.until(lambda: words not in self.screen)

    async def settled(self):
        """Until the screen, with its footer, has stayed the same for several frames."""
        frames = []
        while len(frames) < 5 or len(set(frames[-5:])) > 1 or not self.lines[-1].strip():
            await self.pilot.pause(0.02)
            frames.append(self.app.export_screenshot())

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.pilot.pause()

    async def type(self, words):
        """All at once, as from a quick typist or over a slow line."""
        for letter in words:
            self.app.post_message(events.Key(_character_to_key(letter), letter))
        await self.pilot.pause()

    async def say(self, line):
        await self.type(line)
        await self.press("enter")

    async def click(self, words):
        """On the last place that the words stand."""
        await self.sees(words)
        await self.pilot.pause()
        y, line = [(y, line) for y, line in enumerate(self.lines) if words in line][-1]
        await self.pilot.click(offset=(line.rindex(words) + len(words) // 2, y))

    async def menu(self, words):
        await self.press("ctrl+p")
        await self.sees("What would you like to do?", "Switch game")
        await self.type(words)
        await self.until(lambda: "Open another game" not in self.screen and self.screen.count(words) > 1)
        await self.press("enter")


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """No test touches the real clipboard."""
    monkeypatch.setattr(dispatch, "copy_natively", lambda text: None)


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    """The pilot waits up to a second for an idle processor after each key. The player looks at the screen."""

    async def moment(*_, **__):
        await asyncio.sleep(0.005)

    for module in ("textual.pilot", "textual.app"):
        monkeypatch.setattr(f"{module}.wait_for_idle", moment)


@pytest.fixture
def library(home):
    return Library(home)


@pytest.fixture
def game(library):
    made, _ = library.add(gather([ASHBY / "rules.md", ASHBY / "errata.md"]), "Ashby Ford")
    shutil.copy(ASHBY / "procedure.yaml", made.folder)
    return made


@pytest.fixture
def player_of():
    return Player


@pytest.fixture
def sit(library):
    @asynccontextmanager
    async def sit(game=None, size=(80, 24)):
        app = UmpireApp(library, game and game.slug)
        async with app.run_test(size=size, notifications=True) as pilot:
            app.animation_level = "none"
            player = Player(app, pilot)
            if game:
                await player.sees("Type a question below")
            yield player

    return sit
