"""The main job, done by an installed Umpire that cannot see the source tree."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

RULES = """\
1.0 MOVEMENT

1.1 A unit pays two extra Movement Points to cross a river.

1.2 Artillery may never enter a swamp.
"""


def umpire(*arguments):
    command = [str(Path(sys.executable).with_name("umpire")), *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


async def open_full_screen():
    from assistant.tui.app import UmpireApp
    from rules_index.library import Library

    app = UmpireApp(Library(), "barbarossa")
    async with app.run_test() as pilot:
        await pilot.pause()
        assert "Barbarossa" in app.export_screenshot()


assert len(umpire("games")) == 6
assert umpire("show", "7a", "--game", "barbarossa")["text"]
assert umpire("conflict", "9.1.1.2", "10.2.2", "--game", "kessel")["verdict"] == "no_conflict"
assert umpire("walk", "start", "--game", "leningrad")["turn"] == 1

Path("rules.txt").write_text(RULES, encoding="utf-8")
assert umpire("add", "rules.txt", "--game", "River Crossing")[0]["cases"] == 3
assert umpire("ask", "can guns go into a swamp?")["passages"][0]["case"] == "1.2"
assert "swamp" in Path(umpire("export")["file"]).read_text(encoding="utf-8")

asyncio.run(open_full_screen())
print("The installed Umpire does the main job.")
