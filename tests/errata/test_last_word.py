"""Superseded sentences wherever they are shown, and the player's last word on a merge."""

import json

import pytest

from assistant.api import Umpire

RULES = """\
TOLL ROADS

1.0 SEQUENCE OF PLAY

A. Toll Phase

B. Market Phase

2.0 TOLL PHASE

Every wagon pays a toll of two marks at each gate. The reeve then counts the purse.

3.0 MARKET PHASE

3.1 Wool. Wool sells for two marks in town. Wool sells for two marks at a fair. Salt is never sold.

3.2 Cloth. Cloth sells for six marks.
"""
ERRATA = """\
Errata, May 2004

2.0 (change) Only a laden wagon pays a toll at a gate.

3.1 Change "two" to "three".

3.2 Change "six" to "nine".
"""
TOLL = "Every wagon pays a toll of two marks at each gate."


@pytest.fixture
def tolls(cli, tmp_path):
    for name, text in (("rules.txt", RULES), ("errata.txt", ERRATA)):
        (tmp_path / name).write_text(text)
    cli.json("add", tmp_path / "rules.txt", tmp_path / "errata.txt", "--game", "Tolls")


@pytest.mark.parametrize(
    "command",
    [
        ["show", "2.0"],
        ["ask", "2.0"],
        ["ask", "who counts the purse?"],
        ["walk", "start"],
        ["conflict", "2.0", "3.2"],
    ],
    ids=" ".join,
)
def test_a_superseded_sentence_is_marked_under_its_erratum(cli, tolls, command):
    shown = cli(*command).out
    words = " ".join(shown.replace("│", " ").split())
    assert words.index("Only a laden") < words.index("Every wagon") < words.index("[superseded]")
    assert words.count("[superseded]") == 1


def test_a_script_is_told_which_sentence_is_superseded(cli, tolls):
    (passage, *_) = cli.json("ask", "who counts the purse?")["passages"]
    for found in (passage, cli.json("show", "2.0"), cli.json("walk", "start")):
        assert [(each["sentence"], each["amendment"]) for each in found["superseded"]] == [
            (TOLL, "errata.txt:2.0:1")
        ]


@pytest.mark.parametrize("name", ["rules.html", "rules.md"])
def test_an_export_marks_it_too(cli, tolls, tmp_path, name):
    cli.json("export", tmp_path / name)
    written = (tmp_path / name).read_text()
    case = written[written.index("Only a laden") :]
    assert case.index("Every wagon") < case.index("The reeve then counts")
    assert "uperseded" in written[written.index("Every wagon") - 100 :][:400]


def test_accepting_an_erratum_in_its_own_words(cli, tolls):
    preview = cli.json("errata", "accept", "2.0", "--preview")
    assert "".join(run["text"] for run in preview["redline"] if run["change"] != "added").strip() == TOLL
    assert cli.json("show", "2.0")["text"].startswith(TOLL)
    case = cli.json("errata", "accept", "2.0")
    assert case["text"] == "Only a laden wagon pays a toll at a gate. The reeve then counts the purse."
    assert (case["superseded"], case["amendments"][0]["accepted"]) == ([], True)
    assert cli.json("errata", "reset", "2.0")["text"].startswith(TOLL)


def test_the_player_chooses_the_sentence(cli, tolls):
    refused = cli("errata", "accept", "3.1", "--json")
    assert (refused.code, json.loads(refused.out)["error"]["code"]) == (1, "choose-sentence")
    assert "(2) Wool sells" in refused.err
    assert "--words" in cli("errata", "accept", "3.1", "--sentence", 3).err
    assert cli.json("errata", "accept", "errata.txt:3.1:1", "--sentence", 2)["text"] == (
        "Wool sells for two marks in town. Wool sells for three marks at a fair. Salt is never sold."
    )


def test_a_rejected_merge_can_be_made_again_in_the_players_words(cli, tolls, home):
    umpire = Umpire(home)
    case = umpire.reject_erratum("3.2", game="tolls")
    assert (case["text"], case["amendments"][0]["reason_code"]) == ("Cloth sells for six marks.", "rejected")
    assert case["superseded"]
    assert (
        umpire.accept_erratum("3.2", words="Cloth sells for 9.", game="tolls")["text"] == "Cloth sells for 9."
    )
    assert umpire.reset_erratum("3.2", game="tolls")["text"] == "Cloth sells for nine marks."


def test_the_choice_outlasts_a_revised_sheet_and_a_backup(cli, tolls, tmp_path):
    cli.json("errata", "reject", "3.2")
    (tmp_path / "errata.txt").write_text(ERRATA.replace("3.2 Change", "3.2 Cloth is dyed.\n\n3.2 Change"))
    cli.json("add", tmp_path / "errata.txt")
    cli.json("backup", tmp_path / "all.zip")
    cli.json("remove", "--game", "tolls")
    cli.json("restore", tmp_path / "all.zip")
    assert cli.json("show", "3.2", "--game", "tolls")["text"] == "Cloth sells for six marks."


@pytest.mark.parametrize(
    "command", [["reject", "2.0"], ["accept", "3.2"], ["reset", "3.2"], ["accept", "9.9"]]
)
def test_what_cannot_be_done_is_refused(cli, tolls, command):
    assert cli("errata", *command).code == 1
    assert [each["applied"] for each in cli.json("errata")] == [False, False, True]


def test_a_reversed_ruling_is_marked_and_is_never_the_answer(cli, tolls, tmp_path):
    for year, answer in ((2005, "No."), (2009, "Yes.")):
        sheet = tmp_path / f"qa-{year}.txt"
        sheet.write_text(
            f"Questions and Answers, 3 March {year}\n\n3.1 Can a monk sell wool at a fair?\nA. {answer}\n"
        )
        cli.json("add", sheet)
    answer = cli.json("ask", "can a monk sell wool at a fair?")
    assert answer["passages"][0]["quote"] == "Yes."
    assert "No." not in [each["text"] for each in (*answer["passages"], *answer["related"])]
    assert "[Reversed by qa-2009.txt (2009-03-03)]" in cli("show", "3.1").out
    (verdict,) = cli.json("conflicts", "3.1")
    assert (verdict["basis"], verdict["sides"][verdict["winner"]]["text"]) == ("ruling", "Yes.")


def test_a_mended_copy_keeps_authors_dates_and_remarks(cli, tolls, tmp_path):
    sheet = tmp_path / "faq.txt"
    sheet.write_text(
        "FAQ, 1 May 2010\n\nQ: (3.1) May monks sell?\n\n"
        "A: No. (The designer, 14 March 2006)\n\n[They ought to.]\n"
    )
    cli.json("add", sheet)
    before = cli.json("show", "3.1")["rulings"]
    cli.json("mend", "faq.txt")
    assert (before[0]["author"], before[0]["remarks"]) == ("The designer", ["[They ought to.]"])
    assert cli.json("show", "3.1")["rulings"] == before
