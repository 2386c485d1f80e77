"""The player says "this was it" or "wrong", and later answers follow."""

import json

import pytest

from assistant.api import Umpire, UmpireError
from rules_index.library import Library, Upload

QUESTION = "how many units can stack in a hex?"


@pytest.fixture
def umpire(marsh):
    return Umpire()


def first(umpire, question):
    answer = umpire.ask(question, game="marsh")
    return answer["status"], answer["passages"][0]["case"], answer["passages"][0]["chosen_for"]


@pytest.fixture
def chosen(umpire):
    """The player has chosen the second passage."""
    return umpire.rate(QUESTION, right=True, passage=2, game="marsh")


def test_the_same_question_gets_the_chosen_passage_as_its_answer(umpire, chosen):
    assert first(umpire, "Remind me, how many units can stack in the hex") == (
        "answered",
        chosen["case"],
        QUESTION,
    )


def test_other_words_get_it_first_but_not_as_the_answer(umpire, chosen):
    assert first(umpire, "how many counters may pile up in one hex?") == ("unsure", chosen["case"], QUESTION)


@pytest.mark.parametrize("question", ["may artillery enter a dune hex?", "what does a stream cost?"])
def test_another_question_is_left_alone(umpire, chosen, question):
    assert first(umpire, question)[2] is None


def test_the_other_side_s_question_is_left_alone(umpire):
    umpire.rate("how many Soviet units stack in a hex?", right=True, game="marsh")
    assert first(umpire, "how many Axis units stack in a hex?")[1:] == ("3.2", None)


def test_a_wrong_passage_goes_last_until_that_is_taken_back(umpire):
    question = "may artillery enter a dune hex?"
    said = umpire.rate(question, right=False, game="marsh")
    status, case, _ = first(umpire, question)
    assert status != "answered" and case != "1.2"
    umpire.remove_feedback(said["id"], game="marsh")
    assert first(umpire, question)[1] == "1.2"


def test_a_choice_lapses_when_an_erratum_changes_its_words(umpire):
    question = "how many Soviet units stack in a hex?"
    umpire.rate(question, right=True, game="marsh")
    sheet = b'Errata, June 1992\n\n[3.1] (correction) Change "two to a hex" to "three to a hex".'
    Library().add([Upload("later.txt", sheet)], "Salt Marsh")
    passage = umpire.ask(question, game="marsh")["passages"][0]
    assert "three" in passage["quote"] and passage["chosen_for"] is None


def test_a_choice_is_found_again_though_its_words_hold_an_ellipsis(add_game):
    add_game("Weir", rules="# Weir\n\n## 1.0 Eels\n\nEels swim one, two … or six hexes upstream.\n")
    umpire, question = Umpire(), "how far do eels swim?"
    umpire.rate(question, right=True, game="weir")
    assert umpire.ask(question, game="weir")["passages"][0]["chosen_for"] == question


def test_choices_are_exported_as_a_question_set_and_travel_in_a_backup(cli, chosen, tmp_path, monkeypatch):
    [row] = map(json.loads, cli("feedback", "export", "--game", "marsh").out.splitlines())
    assert (row["question"], row["evidence"]) == (QUESTION, [chosen["quote"]])
    cli.json("backup", tmp_path / "all.zip")
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "elsewhere"))
    cli.json("restore", tmp_path / "all.zip")
    assert cli.json("feedback", "--game", "marsh") == [chosen]
    assert f"You chose this passage for “{QUESTION}”" in cli("ask", QUESTION, "--game", "marsh").out


def test_verdicts_are_read_once_and_again_after_a_change(umpire, chosen, ask, marsh, monkeypatch):
    ask(QUESTION)
    with monkeypatch.context() as patched:
        patched.setattr("rules_index.search.recall.read_question", None)
        patched.setattr("rules_index.library.feedback.read_feedback", None)
        assert ask(QUESTION).passages[0].chosen_for == QUESTION
    slang = "how many units can squidge in a hex?"
    umpire.remove_feedback(chosen["id"], game="marsh")
    umpire.rate(slang, right=True, passage=2, game="marsh")
    assert ask(QUESTION).passages[0].chosen_for != QUESTION
    (marsh.folder / "lexicon.txt").write_text("squidge = stack", encoding="utf-8")
    assert (ask(QUESTION).passages[0].chosen_for, ask(QUESTION).confidence >= 0.7) == (slang, True)


def test_a_damaged_file_is_named_and_kept_and_questions_are_still_answered(cli, marsh, umpire, chosen):
    (marsh.folder / "feedback.json").write_text("[{", encoding="utf-8")
    assert first(umpire, QUESTION)[2] is None
    with pytest.raises(UmpireError, match=r"feedback\.json"):
        umpire.rate(QUESTION, right=True, game="marsh")
    assert "feedback.json" in cli("doctor").out.replace("\n", "").replace(" ", "")
    assert (marsh.folder / "feedback.json").read_text(encoding="utf-8") == "[{"


def test_a_passage_that_is_not_there_is_refused(cli, marsh):
    refused = cli("feedback", "right", QUESTION, "--passage", "99", "--game", "marsh")
    assert (refused.code, "no passage number 99" in refused.err) == (1, True)
