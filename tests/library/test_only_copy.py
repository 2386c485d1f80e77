"""Backups, exports and restores keep what they displace, and `doctor` opens what it vouches for."""

import errno
import json
import os
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

import filelock
import pytest

from rules_index import files
from rules_index.errors import UmpireError


@pytest.fixture
def backed_up(cli, ford, tmp_path):
    cli.json("house", "add", "2.2", "Guns may be dragged in.")
    cli.json("walk", "start", "One")
    cli.json("backup", tmp_path / "all.zip")
    return tmp_path / "all.zip"


def error_of(cli, *arguments):
    return json.loads(cli(*arguments, "--json").out)["error"]


def problems(cli):
    return [each["message"] for each in json.loads(cli("doctor", "--json").out) if each["state"] == "problem"]


def test_a_new_machines_backup_keeps_the_old_one(cli, tmp_path, monkeypatch):
    cli.json("house", "add", "8.53", "We ignore this.", "--game", "sarne")
    cli.json("backup", file := tmp_path / "all.zip")
    whole = file.read_bytes()
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "new"))
    cli.json("walk", "start", "--game", "sarne")
    assert "is kept as" in cli("backup", file).out
    assert [path.read_bytes() for path in tmp_path.glob("all.*.zip")] == [whole]


def test_a_backup_that_only_adds_keeps_no_copy(cli, backed_up):
    cli.json("note", "add", "2.1", "Count them twice.")
    cli.json("walk", "start", "Two")
    assert cli.json("backup", backed_up)["kept"] == []


@pytest.mark.parametrize("pattern", ["saves/one.json", "originals/*"])
def test_a_good_backup_outlives_one_of_a_damaged_library(cli, ford, backed_up, pattern):
    whole = backed_up.read_bytes()
    next(ford.folder.glob(pattern)).write_text("{")
    assert Path(cli.json("backup", backed_up)["kept"][0]).read_bytes() == whole


@pytest.mark.parametrize("name", [".", ""])
def test_a_backup_needs_a_file_name(cli, name):
    assert "is a folder" in error_of(cli, "backup", name)["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have no such names")
def test_names_that_are_not_utf8(cli, ford, tmp_path):
    odd = tmp_path / os.fsdecode(b"caf\xe9")
    assert cli.json("backup", f"{odd}.zip")["file"].endswith("caf\ufffd.zip")
    assert cli.json("restore", f"{odd}.zip")["games"] == ["alder-ford"]
    assert cli.json("export", f"{odd}.md")["file"].endswith("caf\ufffd.md")
    assert error_of(cli, "restore", odd)["code"] == "missing-file"
    (ford.folder / odd.name).write_text("x")
    assert error_of(cli, "backup", tmp_path / "all.zip")["code"] == "damaged-library"
    assert "some systems forbid" in problems(cli)[0]


def test_a_read_only_library_is_backed_up(cli, ford, home, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    before = {path: path.stat().st_mtime_ns for path in [home, *home.rglob("*")]}
    monkeypatch.setattr(filelock.FileLock, "acquire", refuse)
    assert cli.json("backup", tmp_path / "all.zip")["games"] == ["alder-ford"]
    assert {path: path.stat().st_mtime_ns for path in [home, *home.rglob("*")]} == before


@pytest.mark.parametrize("form", ["folder", "outer folder", "packed again"])
def test_a_backup_that_was_unpacked_is_restored(cli, backed_up, home, tmp_path, contents, monkeypatch, form):
    shutil.unpack_archive(backed_up, folder := tmp_path / "outer" / "all")
    for litter in (folder / "games" / ".DS_Store", folder.parent / "__MACOSX" / "all" / "._games"):
        litter.parent.mkdir(parents=True, exist_ok=True)
        litter.write_text("x")
    again = shutil.make_archive(tmp_path / "again", "zip", folder.parent)
    (folder / "unrelated.txt").write_text("x")
    monkeypatch.setenv("UMPIRE_HOME", str(new := tmp_path / "new"))
    cli.json("restore", {"folder": folder, "outer folder": folder.parent, "packed again": again}[form])
    assert contents(new) == {name: data for name, data in contents(home).items() if "/." not in name}
    assert not (new / "unrelated.txt").exists()


def test_adding_a_backup_points_to_restore(cli, backed_up, tmp_path):
    shutil.unpack_archive(backed_up, tmp_path / "all")
    for given in (backed_up, tmp_path / "all"):
        assert "umpire restore" in cli("add", given, "--game", "New").err


def test_a_damaged_game_and_a_lexicon_make_way_for_a_restore(cli, ford, home, tmp_path):
    (home / "lexicon.txt").write_text("bog = swamp\n")
    cli.json("backup", tmp_path / "all.zip")
    (home / "lexicon.txt").write_text("fen = swamp\n")
    for record in ford.folder.glob("game.json*"):
        record.write_text("{")
    game, lexicon = map(Path, cli.json("restore", tmp_path / "all.zip")["kept"])
    assert ((game / "game.json").read_text(), lexicon.read_text()) == ("{", "fen = swamp\n")
    assert problems(cli) == []


def test_a_restore_that_the_system_stops_is_taken_back(cli, backed_up, home, contents, monkeypatch):
    cli.json("note", "add", "2.1", "Count them twice.")
    before, replace = contents(home), Path.replace

    def refuse(source, target):
        if source == home / ".incoming" / "games" / "alder-ford":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse)
    assert "Access is denied" in cli("restore", backed_up).err
    assert contents(home) == before


@pytest.mark.parametrize(("refusals", "written"), [(2, b"new"), (3, b"old")])
def test_a_rename_is_tried_again_while_the_file_is_held(tmp_path, monkeypatch, refusals, written):
    (path := tmp_path / "file").write_bytes(b"old")
    held, replace = iter(range(1, refusals + 1)), Path.replace

    def refuse(source, target):
        if next(held, None):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(files, "_RETRY_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(UmpireError) if written == b"old" else nullcontext():
        files.write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [written]


@pytest.mark.parametrize(
    "name",
    [
        "games/alder-ford/saves/old.json",
        "games/alder-ford/feedback.json",
        "games/alder-ford/sequence-corrections.json",
        "games/alder-ford/procedure.yaml",
        ".judge.json",
        "tui.json",
    ],
)
def test_doctor_names_a_damaged_file_once(cli, backed_up, home, name):
    (home / name).write_text("{")
    assert [Path(name).name in message for message in problems(cli)] == [True]


def test_doctor_names_a_copied_folder_that_backup_refuses(cli, ford, tmp_path):
    copy = shutil.copytree(ford.folder, ford.folder.with_name("alder-ford (copy)"))
    assert str(copy) in cli("backup", tmp_path / "all.zip").err
    assert ["“alder-ford-copy” would do" in message for message in problems(cli)] == [True]
    copy.rename(copy.with_name("alder-ford-copy"))
    assert problems(cli) == []
    assert len(cli.json("backup", tmp_path / "all.zip")["games"]) == 2


def test_doctor_checks_what_could_be_brought_back(cli, ford):
    original = ford.original("errata.txt")
    cli.json("remove", "errata.txt")
    original.write_text("scribble")
    assert ["errata.txt" in message for message in problems(cli)] == [True]


@pytest.mark.parametrize("name", ["rules.md", "rules.html"])
def test_only_a_games_own_unedited_export_is_written_over(cli, ford, ford_files, tmp_path, name):
    cli.json("export", file := tmp_path / name)
    cli.json("house", "add", "2.2", "Guns may be dragged in.")
    assert cli.json("export", file)["kept"] is None
    file.write_bytes(edited := file.read_bytes() + b"My own words.")
    first = Path(cli.json("export", file)["kept"])
    fords = file.read_bytes()
    cli.json("add", ford_files.rules, "--game", "Second")
    second = Path(cli.json("export", file)["kept"])
    assert (first.read_bytes(), second.read_bytes()) == (edited, fords)


def test_an_export_is_not_named_as_another_format(cli, ford, tmp_path):
    assert error_of(cli, "export", tmp_path / "rules.PDF")["code"] == "bad-format"
    assert not (tmp_path / "rules.PDF").exists()
