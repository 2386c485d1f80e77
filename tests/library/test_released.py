"""Libraries as released versions wrote them. Never regenerate one: each later release must open it whole."""

import json
import shutil
from pathlib import Path

import pytest

from assistant.tui.settings import read_settings

FORMAT_1 = Path(__file__).parent / "released" / "format-1"


@pytest.fixture(params=["folder", "backup"])
def released(request, cli, home):
    if request.param == "folder":
        shutil.copytree(FORMAT_1 / "library", home)
    else:
        cli.json("restore", FORMAT_1 / "backup.zip")


def test_documents_fixes_and_switches(cli, released):
    assert not [each for each in cli.json("doctor") if each["state"] != "ok"]
    layers = {layer["id"]: layer["in_play"] for layer in cli.json("layers")}
    assert layers == {"house": True, "4.1": True, "errata.txt": True, "answers.txt": False, "rules.txt": True}
    assert "two hexes" in cli.json("show", "3.1")["text"]
    assert "seven hexes" in cli.json("show", "3.2")["text"]


def test_what_was_removed_comes_back(cli, released):
    assert cli.json("remove", "--undo")["game"] == "old-mill"
    assert cli.json("remove", "--undo")["document"] == "errata.txt"
    assert "four hexes" in cli.json("show", "3.1")["text"]


def test_notes_and_settings(cli, released, home):
    assert [(note["kind"], note["cases"], note["text"], note["lost"]) for note in cli.json("notes")] == [
        ("house", ["3.2", "2.2"], "Horse guns count as cavalry.", False),
        ("note", ["2.1"], "Count them twice.", False),
        ("bookmark", ["3.1"], "", False),
    ]
    assert cli.json("conflict", "2.2", "3.2")["winner"] == 1
    assert cli.json("ask", "bog")["passages"][0]["case"] == "2.2"
    assert (read_settings(home).theme, read_settings(home).keys) == ("light", {"walk.next": "f12"})
    assert cli.json("show", "7a", "--game", "barbarossa")["notes"][0]["text"] == "Ask about this."


def test_saved_games_and_the_players_procedure(cli, released):
    position = cli.json("walk", "status")
    assert (position["turn"], position["path"]) == (3, ["Combat Phase"])
    assert (position["state"]["weather"], position["state"]["date"]) == ("rain", "1809-05")
    assert position["reminders"][0]["text"] == "Fire the guns first."
    assert all(entry in cli("walk", "log").out for entry in ("Broke for tea.", "2d6"))
    assert cli.json("walk", "back")["path"] == ["Movement Phase"]
    assert cli.json("walk", "resume", "First evening")["path"] == ["Movement Phase"]
    assert cli.json("walk", "back")["path"] == ["Forage Phase"]
    assert cli.json("walk", "status", "--game", "barbarossa")["turn"] == 1


def test_reading_leaves_format_1_alone_and_a_change_raises_it(cli, home):
    shutil.copytree(FORMAT_1 / "library", home)
    stored = [home / "library.json", home / "games" / "alder-ford" / "game.json"]
    cli.json("show", "3.1")
    assert [json.loads(path.read_text())["format"] for path in stored] == [1, 1]
    cli.json("note", "add", "3.1", "Ask again.")
    assert [json.loads(path.read_text())["format"] for path in stored] == [2, 2]
    assert len(cli.json("notes")) == 4
