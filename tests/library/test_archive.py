import zipfile
from pathlib import Path

import pytest


@pytest.fixture
def played(cli, ford, home):
    cli.json("house", "add", "2.2", "Guns may be dragged in.")
    cli.json("mend", "rules")
    cli.json("walk", "start")
    cli.json("walk", "next")
    (home / "lexicon.txt").write_text("bog = swamp\n")


def test_a_backup_carries_everything_but_the_cache(cli, played, home, tmp_path, contents, monkeypatch):
    cli.json("remove", "--game", "edelweiss")
    cli.json("backup", tmp_path / "all.zip")
    monkeypatch.setenv("UMPIRE_HOME", str(new := tmp_path / "new"))
    cli.json("restore", tmp_path / "all.zip")
    assert not (new / "cache").exists()
    assert contents(new) == {name: data for name, data in contents(home).items() if "/." not in name}
    assert (new / "lexicon.txt").read_text() == "bog = swamp\n"
    assert cli.json("walk", "status")["path"][-1] == "Movement Phase"


def test_one_game_is_handed_over_and_the_opponents_own_copy_is_kept(
    cli, played, ford_files, tmp_path, monkeypatch
):
    cli.json("backup", tmp_path / "ford.zip", "--game", "alder")
    monkeypatch.setenv("UMPIRE_HOME", str(theirs := tmp_path / "theirs"))
    cli.json("add", ford_files.errata, "--game", "Alder Ford")
    assert cli.json("restore", tmp_path / "ford.zip")["replaced"] == ["alder-ford"]
    assert cli.json("restore", tmp_path / "ford.zip")["replaced"] == []
    assert cli.json("show", "2.2")["notes"][0]["text"] == "Guns may be dragged in."
    assert not (theirs / "lexicon.txt").exists()
    assert cli.json("remove", "--undo")["game"] == "alder-ford-2"


def test_a_bundled_game_with_only_a_save_is_carried(cli, tmp_path, monkeypatch):
    cli.json("walk", "start", "--game", "barbarossa")
    cli.json("backup", tmp_path / "all.zip")
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "new"))
    assert cli.json("restore", tmp_path / "all.zip")["games"] == ["barbarossa"]
    assert cli.json("walk", "status", "--game", "barbarossa")["turn"] == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("../outside.txt", "x"),
        ("games/a/../../../outside.txt", "x"),
        ("{tmp}/outside.txt", "x"),
        ("C:/outside.txt", "x"),
        ("games\\..\\..\\outside.txt", "x"),
        ("cache/alder-ford/rulebook.bin", "x"),
        ("games/a/saves/one.json", "{}"),
        ("games/a/game.json", '{"format": 1, "title": "A", "documents": [{"name": "n", "file": "../../x"}]}'),
        ("games/a/game.json", '{"format": 99, "title": "A"}'),
    ],
)
def test_an_archive_cannot_reach_outside_the_library(cli, ford, home, tmp_path, contents, name, content):
    before = contents(home)
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.writestr("umpire-backup.json", '{"format": 1}')
        archive.writestr(name.format(tmp=tmp_path), content)
    result = cli("restore", tmp_path / "bad.zip")
    assert result.code == 1
    assert "bad.zip" in result.err
    assert contents(home) == before
    assert not list(tmp_path.rglob("outside.txt"))


def test_a_damaged_archive_changes_nothing(cli, played, home, tmp_path, contents):
    cli.json("backup", file := tmp_path / "all.zip")
    whole, before = file.read_bytes(), contents(home)
    for damaged in (b"", whole[: len(whole) // 2], whole[:300] + bytes(200) + whole[500:]):
        file.write_bytes(damaged)
        assert "damaged" in cli("restore", file).err
        assert contents(home) == before


def test_a_backup_overwrites_only_a_backup(cli, ford, ford_files, tmp_path):
    assert cli("backup", ford_files.rules).code == 1
    assert ford_files.rules.read_text().startswith("1.0")
    for _ in range(2):
        assert Path(cli.json("backup", tmp_path / "all.zip")["file"]).exists()


def test_a_backup_is_not_written_over_by_one_that_lacks_its_games(cli, ford, tmp_path, monkeypatch):
    cli.json("backup", file := tmp_path / "all.zip")
    whole = file.read_bytes()
    assert "alder-ford" in cli("backup", file, "--game", "edelweiss").err
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "new"))
    assert "alder-ford" in cli("backup", file).err
    assert file.read_bytes() == whole


def test_no_backup_is_made_that_could_not_be_restored(cli, ford, home, tmp_path):
    (stray := home / "games" / "gone" / "saves").mkdir(parents=True)
    (stray / "one.json").write_text("{}")
    assert str(stray.parent) in cli("backup", tmp_path / "all.zip").err
    assert not (tmp_path / "all.zip").exists()


def test_games_in_a_linked_folder_are_backed_up(cli, ford, home, tmp_path, monkeypatch):
    (home / "games").rename(tmp_path / "synced")
    try:
        (home / "games").symlink_to(tmp_path / "synced", target_is_directory=True)
    except OSError:
        pytest.skip("Links cannot be made here")
    cli.json("backup", tmp_path / "all.zip")
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "new"))
    assert cli.json("restore", tmp_path / "all.zip")["games"] == ["alder-ford"]


def test_a_removed_game_comes_back_in_a_library_that_has_no_other(cli, ford, tmp_path, monkeypatch):
    cli.json("remove", "--game", "alder")
    cli.json("backup", tmp_path / "all.zip")
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "new"))
    cli.json("restore", tmp_path / "all.zip")
    assert cli.json("remove", "--undo")["game"] == "alder-ford"
