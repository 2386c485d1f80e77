import errno
import os
import random
import shutil
import subprocess
import sys

import pytest

from rules_index.library import Library, derived
from rules_index.library.removal import remove_game, undo

# Dies, as if by a power cut, just before the process's Nth change to the library.
KILLED_AT = """
import os, sys
from assistant.cli.app import run
left = int(sys.argv[1])
def hook(event, arguments):
    global left
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ("os.rename", "os.remove")) and os.environ["UMPIRE_HOME"] in str(arguments[0]):
        left -= 1
        if not left:
            os._exit(9)
sys.addaudithook(hook)
code = run(sys.argv[2:])
print(int(sys.argv[1]) - left, file=sys.stderr)
sys.exit(code)
"""


def killed_at(point, *arguments):
    command = [sys.executable, "-c", KILLED_AT, str(point), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def state():
    library = Library()
    own = (library.open(info.game) for info in library.games() if not info.bundled)
    return {game.slug: [(case.id, case.text) for case in game.rulebook().cases] for game in own}


@pytest.mark.parametrize("job", ["new game", "replace", "rebuild", "remove"])
def test_a_killed_process_leaves_the_old_state_or_the_new(job, ford, ford_files, home, tmp_path):
    ford_files.errata.write_text('Errata\n\n[3.1] (correction) Change "three hexes" to "five hexes".')
    arguments = {
        "new game": ["add", ford_files.rules, ford_files.errata, "--game", "Second"],
        "replace": ["add", ford_files.errata, "--game", "Alder Ford"],
        "rebuild": ["show", "3.1"],
        "remove": ["remove", "--game", "Alder Ford"],
    }[job]
    old = state()
    if job == "rebuild":
        shutil.rmtree(home / "cache")
    shutil.copytree(home, tmp_path / "before")
    changes = int(killed_at(10_000, *arguments).stderr.split()[-1])
    new = state()
    for point in random.Random(job).sample(range(1, min(changes, 16) + 1), 5):
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "before", home)
        assert killed_at(point, *arguments).returncode == 9
        assert state() in (old, new)
        assert not list((home / "games").rglob("*.partial"))
        for folder in (home / "games").iterdir():
            named = {entry.file for entry in Library().open(folder.name).record().entries}
            assert {path.name for path in (folder / "originals").iterdir()} == named


def test_imports_at_once_all_land(tmp_path):
    processes = []
    for number in range(1, 4):
        (path := tmp_path / f"part {number}.txt").write_text(
            f"{number}.1 Boats float.\n\n{number}.2 Boats sink."
        )
        command = [sys.executable, "-m", "assistant", "add", str(path), "--game", "Boats"]
        processes.append(subprocess.Popen(command, stdout=subprocess.DEVNULL))
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert len(Library().open("Boats").documents()) == 3


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_a_clear_error_and_reading_goes_on(
    cli, ford, ford_files, home, contents, monkeypatch, code
):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    before = contents(home)
    shutil.rmtree(home / "cache")
    monkeypatch.setattr(os, "fsync", refuse)
    result = cli("add", ford_files.rules, "--game", "Second")
    assert result.code == 1
    assert os.strerror(code) in result.err
    assert contents(home) == before
    assert cli.json("ask", "artillery in a swamp")["passages"][0]["case"] == "2.2"


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b.replace(b"two", b"ten")]
)
def test_a_damaged_cache_is_rebuilt(cli, ford, home, damage):
    before = cli.json("show", "3.1"), cli.json("ask", "how far does a beaten unit retreat")
    for path in (home / "cache").rglob("*"):
        if path.is_file():
            path.write_bytes(damage(path.read_bytes()))
    assert (cli.json("show", "3.1"), cli.json("ask", "how far does a beaten unit retreat")) == before


def test_a_newer_parser_reaches_old_imports(cli, ford, monkeypatch):
    from msgspec.structs import replace

    from rules_index.parse import document

    parse = document.parse_document
    monkeypatch.setattr(document, "parse_document", lambda *given: replace(parse(*given), title="Better"))
    assert "Better" not in [layer["title"] for layer in cli.json("layers")]
    monkeypatch.setattr(derived, "code_stamp", lambda folder: "newer")
    assert "Better" in [layer["title"] for layer in cli.json("layers")]


@pytest.mark.parametrize("command", [["games"], ["show", "2.1"], ["doctor"], ["note", "add", "2.1", "x"]])
def test_a_library_from_a_newer_release_is_refused_untouched(cli, ford, home, command):
    (home / "library.json").write_text('{"format": 99, "more": true}')
    before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    result = cli(*command)
    assert result.code == 1
    assert "newer Umpire" in result.err
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before


def test_doctor_mends_damaged_records_and_caches(cli, ford, home):
    cli.json("note", "add", "2.1", "Count them twice.")
    (ford.folder / "game.json").write_text("{")
    assert "umpire doctor" in cli("show", "2.1", "--game", "alder-ford").err
    assert cli.json("show", "7a", "--game", "barbarossa")["text"]
    (home / "library.json").write_text("")
    next(ford.cache.glob("document-*")).write_bytes(b"x")
    assert [each["area"] for each in cli.json("doctor") if each["state"] == "repaired"] == [
        "library",
        "library",
        "cache",
    ]
    assert cli.json("notes", "--game", "alder")[0]["text"] == "Count them twice."


def test_doctor_mends_the_record_of_a_removed_game(cli, ford, home):
    cli.json("note", "add", "2.1", "Count them twice.")
    remove_game(ford)
    next(home.glob("removed/*/game.json")).write_text("{")
    assert "umpire doctor" in cli("removed").err
    assert [each["area"] for each in cli.json("doctor") if each["state"] == "repaired"] == ["library"]
    assert undo(Library(home)).game == "alder-ford"
    assert cli.json("notes", "--game", "alder")[0]["text"] == "Count them twice."


def test_doctor_reports_an_altered_original(cli, ford):
    ford.original("errata.txt").write_text("scribble")
    result = cli("doctor")
    assert result.code == 1
    assert "errata.txt" in result.out


def test_originals_outlive_the_loss_of_their_record(cli, ford):
    originals = sorted((ford.folder / "originals").iterdir())
    for original in originals:
        os.utime(original, (1e9, 1e9))
    for record in ford.folder.glob("game.json*"):
        record.unlink()
    assert "gone" in cli("doctor", "--json").out
    assert cli("remove", "no such thing", "--game", "edelweiss").code == 1
    assert sorted((ford.folder / "originals").iterdir()) == originals
