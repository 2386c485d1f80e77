"""A library as format 2 was released. Never regenerate it: each later release must open it whole."""

import shutil
from pathlib import Path

import pytest

FORMAT_2 = Path(__file__).parent / "released" / "format-2"


@pytest.fixture(params=["folder", "backup"])
def released(request, cli, home):
    if request.param == "folder":
        shutil.copytree(FORMAT_2 / "library", home)
    else:
        cli.json("restore", FORMAT_2 / "backup.zip")
    return request.param


def test_the_chosen_edition_and_the_accepted_erratum(cli, released):
    assert not [each for each in cli.json("doctor") if each["state"] != "ok"]
    layers = {layer["id"]: layer["in_play"] for layer in cli.json("layers")}
    assert layers == {"errata.txt": True, "rules-v2.txt": False, "rules.txt": True}
    case = cli.json("show", "3.2")
    assert case["text"] == "Cavalry moves six hexes in fair weather. In mud, cavalry moves only three hexes."
    assert case["amendments"][0]["accepted"]


def test_the_numbering_example_and_the_file_passed_over(cli, released):
    numbering = cli.json("numbering", "--game", "old-mill")
    assert (numbering["example"], numbering["cases"]) == ("Law 2", ["Law 1", "Law 2"])
    assert "map.bin" in cli("check", "--game", "old-mill").out


def test_feedback_and_the_judge_which_no_backup_carries(cli, released):
    assert [(each["question"], each["right"], each["case"]) for each in cli.json("feedback")] == [
        ("can artillery enter a swamp", True, "2.2"),
        ("how far does cavalry move", False, "3.2"),
    ]
    judge = cli.json("judge")["judge"]
    assert (judge and judge["model"]) == ("invented/reranker" if released == "folder" else None)


def test_tracks_and_sequence_corrections(cli, released):
    assert "Blue VP 5" in " ".join(cli("walk", "track").out.split())
    assert cli.json("walk", "next")["path"] == ["Combat Phase"]
    added = cli.json("walk", "next")
    assert (added["path"], added["text"]) == (["Rally Phase"], "Turn routed units face up.")
    assert cli.json("walk", "next")["path"] == ["Forage Phase"]
