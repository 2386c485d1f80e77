"""Take every document in a folder through the commands, and list each internal error.

python benchmarks/every_command.py FOLDER

Each file is a game by itself. A subfolder of several files is then a game too.
"""

import argparse
import io
import json
import os
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from assistant.cli.app import run
from rules_index.read import DOCUMENT_SUFFIXES


class Trial:
    def __init__(self, home: Path) -> None:
        self.home, self.commands, self.errors = home, 0, 0

    def command(self, game: str, *arguments: str) -> object:
        """Run it for scripts and then for the screen, since each has its own code. Gives the JSON."""
        printed = self._run(game, *arguments, "--json")
        if arguments[0] != "add":
            self._run(game, *arguments)
        return json.loads(printed or "null")

    def _run(self, game: str, *arguments: str) -> str:
        self.commands += 1
        try:
            with redirect_stdout(printed := io.StringIO()), redirect_stderr(io.StringIO()):
                run([*arguments, "--game", game])
        except Exception:
            self.errors += 1
            print(f"{game}: {' '.join(arguments)}\n{traceback.format_exc(limit=-3)}", flush=True)
            return ""
        return printed.getvalue()

    def game(self, game: str, files: list[Path]) -> None:
        added = self.command(game, "add", *map(str, files))
        if not isinstance(added, list):
            print(f"{game}: not added: {added}", flush=True)
            return
        for arguments in (["check"], ["cases"], ["conflicts"], ["walk", "outline"]):
            self.command(game, *arguments)
        tables = self.command(game, "roll")
        for table in tables if isinstance(tables, list) else ():
            self.command(game, "roll", table["title"], "--attack", "6", "--defence", "2")
        for suffix in ("html", "md"):
            self._run(game, "export", str(self.home / f"export.{suffix}"))
        print(f"{game}: {sum(report['cases'] for report in added)} cases", flush=True)


def games(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    for each in sorted(path for path in folder.iterdir() if path.is_dir()):
        files = sorted(path for path in each.iterdir() if path.suffix.lower() in DOCUMENT_SUFFIXES)
        yield from ((f"trial {each.name} {path.name}", [path]) for path in files)
        if files[1:]:
            yield f"trial {each.name}", files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="holds a subfolder for each game")
    parser.add_argument("--alone", action="store_true", help="try only each file by itself")
    parser.add_argument("--together", action="store_true", help="try only each subfolder as a whole")
    options = parser.parse_args()
    found = list(games(options.folder))
    if options.alone:
        found = [each for each in found if len(each[1]) == 1]
    elif options.together:
        found = list({files[0].parent: (game, files) for game, files in found}.values())
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"UMPIRE_HOME": home, "UMPIRE_MODELS": "off", "UMPIRE_DEBUG": "1"}
        trial = Trial(Path(home))
        for game, files in found:
            trial.game(game, files)
    print(f"{len(found)} games, {trial.commands} commands, {trial.errors} internal errors")
    sys.exit(bool(trial.errors))


if __name__ == "__main__":
    main()
