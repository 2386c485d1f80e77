"""Commands that write are killed before each of their writes in turn, in a forked process."""

import gc
import os
import random
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from assistant.cli.app import run
from assistant.judge.results import JudgeSetup
from assistant.judge.stored import write_setup
from rules_index.library import Library

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="test_nothing_lost.py kills new processes instead"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]

KILLED = 9
TIME = re.compile(r"\d{4}-\d\d-\d\d(?:T[\d:_.]+(?:Z|\+00[:_]00)?)?")

ONE_CHANGE = [
    "add rules.txt errata.txt --game Second",
    "add later.txt --replaces errata.txt",
    "remove errata.txt",
    "remove --game alder",
    "remove --undo",
    "restore old.zip",
    "mend errata.txt",
    "mend rules.txt --discard",
    "numbering 2.1 --document charts.txt",
    "errata reject 3.1",
    "errata accept 3.2 --sentence 2 --words Never.",
    "layers order rules.txt errata.txt",
    "house add 2.2 Guns",
    "note add 2.1 Count",
    "note remove {note}",
    "feedback wrong cavalry",
    "walk next",
    "walk jump Combat",
    "walk track VP +2",
    "walk correct Combat --rename Battle",
    "walk edit",
    "walk log --output log.txt",
    "roll 2d6 --rolled 7",
    "judge forget",
]
FILE_BY_FILE = [
    "walk start Third",
    "walk resume First",
    "layers off errata.txt",
    "removed --purge",
    "backup old.zip",
    "export edited.md",
    "doctor",
]
"""These write several files, each of which is whole by itself."""


@pytest.fixture
def note(cli, ford, home, tmp_path, monkeypatch):
    """A library in use, with a backup and an export that differ from it. Gives the id of a note."""
    monkeypatch.chdir(tmp_path)
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    Path("later.txt").write_text('Errata\n\n[3.1] (correction) Change "three hexes" to "five hexes".')
    (home / "lexicon.txt").write_text("bog = swamp\n")
    cli.json("backup", "old.zip")
    (home / "lexicon.txt").write_text("fen = swamp\n")
    cli.json("add", "rules.txt", "--game", "Old Mill")
    cli.json("remove", "--game", "Old Mill")
    cli.json("mend", "rules.txt", "--game", "alder")
    Path("charts.txt").write_text("7.1 Boats float.\n\n7.2 Boats sink.")
    Path("more-errata.txt").write_text("Errata\n\n[3.2] (correction) The figure for mud is too high.")
    cli.json("add", "charts.txt", "more-errata.txt", "--game", "Alder Ford")
    cli.json("walk", "start", "First")
    cli.json("walk", "start", "Second")
    Path("edited.md").write_text("<!-- Umpire living rules -->\nMy own words.\n")
    write_setup(home, JudgeSetup("reranker", "invented", on=False))
    return cli.json("note", "add", "3.2", "Ask.")["id"]


def is_write(event, arguments):
    """A rename, a deletion, or a file opened for writing. The cache is left to test_nothing_lost.py.

    A partial file counts once, when it has been written and is about to be renamed.
    """
    opens = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    in_place = (opens or event in ("os.remove", "os.rmdir")) and not str(arguments[0]).endswith(".partial")
    changes = in_place or event == "os.rename"
    return changes and not re.search(r"library/cache/|__pycache__|\.lock$", str(arguments[0]))


def run_until(point, arguments):
    """The command's exit code, or KILLED if it came to its Nth write."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    writes = []

    def hook(event, details):
        if is_write(event, details):
            writes.append(event)
            if len(writes) == point:
                os._exit(KILLED)

    try:
        gc.disable()  # a collection would copy every page of the parent
        sys.addaudithook(hook)
        os._exit(run(arguments))
    finally:
        os._exit(1)


def stored(folder):
    """Every file that matters, with its times blanked, once the next run has cleared up."""
    Library()
    left_out = re.compile(r"/cache/|\.lock$|\.partial\b|\.spare$|/last-game$")
    files = (path for path in folder.rglob("*") if path.is_file() and not left_out.search(path.as_posix()))
    return {TIME.sub("", path.relative_to(folder).as_posix()): content_of(path) for path in files}


def content_of(path):
    if path.suffix != ".zip":
        return TIME.sub("", path.read_text(encoding="utf-8"))
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("line", ONE_CHANGE + FILE_BY_FILE)
def test_a_command_killed_at_any_write_leaves_the_old_or_the_new(
    line, note, ford, tmp_path, tmp_path_factory, monkeypatch
):
    arguments = line.format(note=note).split()
    if line == "doctor":
        (ford.folder / "game.json").write_text("{")
    before = shutil.copytree(tmp_path, tmp_path_factory.mktemp("before"), dirs_exist_ok=True)

    def start_again():
        for path in tmp_path.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(before, tmp_path, dirs_exist_ok=True)
        monkeypatch.setattr(os, "urandom", random.Random(line).randbytes)

    old = stored(tmp_path)
    start_again()
    assert run(arguments) == 0
    new = stored(tmp_path)
    assert new != old
    for point in range(1, 200):
        start_again()
        code = run_until(point, arguments)
        found = stored(tmp_path)
        if code != KILLED:
            break
        if line in ONE_CHANGE:
            assert found in (old, new), point
        for name in {*old, *new, *found}:
            assert found.get(name) in (old.get(name), new.get(name)), (point, name)
    assert (code, found) == (0, new)
    assert point > 1
