"""Regenerate the README's picture by playing a bundled game in the real TUI: python docs/screenshot.py

It uses a library of its own, and the models, which it downloads if they are not cached.
"""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from assistant.play.walk import Walk
from assistant.tui.app import UmpireApp
from rules_index.library import Library

PICTURE = Path(__file__).with_suffix(".svg")
SIZE = (132, 45)
GAME = "sarne"
STEP = "Bombardment Phase"
LINES = ("how does an overrun work?", "when is a unit isolated?")


async def until(holds: Callable[[], object]) -> None:
    async with asyncio.timeout(600):
        while not holds():
            await asyncio.sleep(0.1)


async def play(library: Library) -> str:
    Walk.start(library.open(GAME)).jump(STEP)
    app = UmpireApp(library, GAME)
    async with app.run_test(size=SIZE) as pilot:
        screen = app.game_screen
        assert screen
        screen.prompt.line.cursor_blink = False
        await until(lambda: screen.session.has_models)
        for line in LINES:
            screen.conversation.say(line)
        await until(
            lambda: not any(words in screen.conversation.text for words in ("Looking…", "Still reading"))
        )
        await pilot.pause(1)
        return app.export_screenshot()


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        picture = asyncio.run(play(Library(Path(home))))
    # A page that shows the picture should not have to fetch a font for it.
    picture = re.sub(r"@font-face \{[^}]*\}", "", picture)
    picture = picture.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
    PICTURE.write_text(picture, encoding="utf-8")
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
