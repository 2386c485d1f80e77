import io
import shutil
import sys
from pathlib import Path

import pytest

from rules_index.library import Library
from rules_index.library.bundled import CORPUS


def test_originals_are_kept_byte_for_byte(ford, ford_files):
    assert ford.original("rules.txt").read_bytes() == ford_files.rules.read_bytes()


def test_the_report_counts_what_was_found(cli, ford_files):
    rules, errata = cli.json("add", ford_files.rules, ford_files.errata, "--game", "Alder Ford")
    assert (rules["kind"], rules["cases"], rules["steps"]) == ("rules", 8, 3)
    assert (errata["kind"], errata["date"], errata["amendments"], errata["merged"]) == (
        "errata",
        "1984-03",
        1,
        1,
    )


def test_a_file_of_the_same_name_replaces_the_old_one_which_can_be_brought_back(cli, ford, ford_files):
    ford_files.rules.write_text(ford_files.rules.read_text().replace("never enter", "freely enter"))
    assert cli.json("add", ford_files.rules)[0]["replaced"] == "rules.txt"
    assert "freely" in cli.json("show", "2.2")["text"]
    assert "never" not in cli.json("ask", "artillery swamp")["passages"][0]["text"]
    cli.json("remove", "--undo")
    assert "never" in cli.json("show", "2.2")["text"]
    cli.json("remove", "--undo")
    assert "freely" in cli.json("show", "2.2")["text"]


def test_a_removed_document_comes_back_in_its_place(cli, ford):
    cli.json("remove", "rules")
    assert cli.json("show", "3.1")["printed"] is None
    assert [each["document"] for each in cli.json("removed")] == ["rules.txt"]
    cli.json("remove", "--undo")
    assert [document.name for document in ford.documents()] == ["rules.txt", "errata.txt"]


def test_a_removed_game_comes_back_whole_even_when_its_name_is_taken(cli, ford, ford_files):
    cli.json("house", "add", "2.2", "Guns may be dragged in.")
    cli.json("remove", "--game", "alder")
    assert cli("show", "2.2", "--game", "alder").code == 1
    cli.json("add", ford_files.errata, "--game", "Alder Ford")
    assert cli.json("remove", "--undo")["game"] == "alder-ford-2"
    assert cli.json("notes", "--game", "alder-ford-2")[0]["text"] == "Guns may be dragged in."


def test_a_bundled_game_can_be_removed_and_its_name_used_for_another(cli, ford_files):
    cli.json("remove", "--game", "edelweiss")
    assert "edelweiss" not in [game["game"] for game in cli.json("games")]
    cli.json("add", ford_files.rules, "--game", "Edelweiss")
    assert Library().open("edelweiss").bundle is None


def test_remove_never_takes_the_last_game_unasked(cli, ford):
    assert cli("remove").code == 2


def test_purging_deletes_only_what_was_removed(cli, ford):
    cli.json("remove", "errata.txt")
    cli.json("removed", "--purge")
    assert cli.json("removed") == []
    assert list((ford.folder / "originals").iterdir()) == [ford.original("rules.txt")]


def test_the_players_copy_takes_a_digests_place(cli, ford_files, tmp_path):
    assert cli.json("add", ford_files.rules, "--game", "Barbarossa")[0]["may_replace"] is None
    copy = shutil.copy(CORPUS / "barbarossa" / "digest.md", tmp_path / "summary.md")
    offered = cli.json("add", copy, "--game", "Barbarossa")[0]["may_replace"]
    cli.json("add", copy, "--game", "Barbarossa", "--replaces", offered)
    assert not any(case["source"]["digest"] for case in cli.json("cases"))
    assert cli.json("walk", "outline")["origin"] == "bundled"


def test_a_folder_is_added_without_the_files_that_cannot_be_read(cli, ford_files, tmp_path):
    (tmp_path / "map.pdf").write_bytes(b"%PDF-1.4 cut short")
    (tmp_path / "box.jpg").write_bytes(b"\xff\xd8")
    reports = cli.json("add", tmp_path, "--game", "Alder Ford")
    assert {r["document"]: r["kind"] for r in reports} == {
        "errata.txt": "errata",
        "rules.txt": "rules",
        "map.pdf": None,
        "box.jpg": None,
    }


def test_two_pastes_are_two_documents(cli, monkeypatch):
    for text in (b"1.1 Ships sail.\n\n1.2 Ships sink.", b"2.1 Carts roll.\n\n2.2 Carts stall."):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        cli.json("add", "-", "--game", "Pasted")
    assert len(Library().open("Pasted").documents()) == 2


def test_a_near_name_is_warned_of(cli, ford, ford_files):
    assert "--game alder-ford" in cli("add", ford_files.errata, "--game", "Alder Fort").err


@pytest.mark.parametrize("content", [None, b"", b" \n\n", bytes(range(256)) * 40])
@pytest.mark.parametrize("game", ["Alder Ford", "Another"])
def test_a_bad_file_is_named_and_nothing_changes(
    cli, ford, ford_files, tmp_path, home, contents, content, game
):
    bad, before = tmp_path / "bad file.txt", contents(home)
    if content is not None:
        bad.write_bytes(content)
    ford_files.errata.write_text("[2.2] (addition) Mules may.")
    result = cli("add", ford_files.errata, bad, "--game", game)
    assert result.code == 1
    assert "bad file.txt" in result.err.splitlines()[-1]
    assert contents(home) == before


def test_a_mended_copy_is_used_and_the_original_kept(cli, ford, ford_files):
    before = cli.json("cases")
    path = Path(cli.json("mend", "rules")["path"])
    assert [(c["id"], c["text"]) for c in cli.json("cases")] == [(c["id"], c["text"]) for c in before]
    path.write_text(path.read_text(encoding="utf-8").replace("a swamp", "a marsh"), encoding="utf-8")
    assert cli.json("show", "2.2")["text"] == "Artillery may never enter a marsh."
    assert ford.original("rules.txt").read_bytes() == ford_files.rules.read_bytes()
    kept = Path(cli.json("mend", "rules", "--discard")["path"])
    assert "swamp" in cli.json("show", "2.2")["text"]
    assert "marsh" in kept.read_text(encoding="utf-8")


def test_an_open_game_sees_what_another_process_changes(cli, ford):
    assert "two hexes" in ford.rulebook().by_id["3.1"].text
    cli.json("layers", "off", "errata")
    assert "three hexes" in ford.rulebook().by_id["3.1"].text


def test_an_identical_copy_leaves_its_switch_as_it_was(cli, ford, ford_files):
    cli.json("layers", "off", "errata")
    assert "nothing has changed" in cli.json("add", ford_files.errata)[0]["notices"][0]
    assert "three hexes" in cli.json("show", "3.1")["text"]


@pytest.mark.parametrize(
    ("name", "text", "summary"),
    [
        ("errata.txt", "Toll Roads - Errata\nMay 2004\n\n3.1 Delete the last sentence.\n", "1 amendment"),
        ("faq.md", "# Toll Roads Q&A\n\nThanks to all.\n\nQ: May monks sell?\n\nA: No.\n", "1 ruling"),
    ],
)
def test_a_sheets_title_is_not_counted_as_a_case(cli, tmp_path, name, text, summary):
    (tmp_path / name).write_text(text)
    (report,) = cli.json("add", tmp_path / name, "--game", "Tolls")
    assert (report["cases"], report["summary"]) == (0, summary)
