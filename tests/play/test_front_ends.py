"""Charts, scenarios, tracks and corrections through the session and the command line."""

import json

import pytest

from assistant.session import GameSession
from rules_index.library import Library


@pytest.fixture
def session():
    library = Library()
    return GameSession(library, library.open("sarne"))


def test_typed_lines_move_the_game_but_a_question_does_not(session):
    conversation = session.conversation()
    assert conversation.answer("next").status == "not_found"
    first = conversation.say("next").here
    assert conversation.say("next?").here.path == first.path
    assert conversation.say("Next").here.path != first.path
    assert conversation.say("back").here.path == first.path
    assert conversation.say("korvan vp +2").here.tracks["Korvan VP"] == 2


def test_a_chart_answers_ahead_of_the_search_unless_a_house_rule_is_on_it(session):
    question = "What does a forest cost for mechanized units?"
    table = session.ask(question).passages[0].table
    assert (table.headers[1], len(table.rows), len(table.headers)) == ("Movement cost, mechanized", 1, 2)
    odds = session.ask("Eleven attacking four: which odds?")
    assert (odds.passages[0].table.headers[1], odds.roll.attack, odds.status) == ("2-1", 11, "answered")
    session.rules.add_note("house", "We round up.", [session.rules.find(odds.passages[0].id)], None)
    assert session.ask("Eleven attacking four: which odds?").roll is None


def test_a_case_shows_the_chart_that_is_printed_at_the_back(imported, cli):
    table = "**[2.0] Fire Table**\n\n| Die | Result |\n|---|---|\n| 1-4 | Miss |\n| 5-6 | Sunk |"
    imported(
        f"# 1.0 Punts\n\nPole.\n\n# 2.0 Fire Table\n\nSee the back.\n\n# 9.0 Charts and Tables\n\n{table}"
    )
    assert "Sunk" in cli("show", "2.0", "--game", "heron").out


def test_the_command_line(cli):
    def run(*words):
        return json.loads(cli(*words, "--game", "sarne", "--json").out)

    started = run("walk", "start", "--scenario", "2", "--set-up")
    assert started["path"][0] == "Set-up" and "RIVER LINE" in started["state"]["scenario"]
    assert run("walk", "track", "Eels", "-3")["tracks"]["Eels"] == -3
    assert run("walk", "track", "Eels")["error"]["code"] == "bad-value"
    odds = run("roll", "combat", "--attack", "9", "--defence", "3", "--odds")
    assert sum(each["chance"] for each in odds["chances"]) == pytest.approx(1, abs=0.001)
    assert not [entry for entry in run("walk", "log") if entry["kind"] == "roll"]
    assert run("walk", "correct", "weather phase", "--rename", "Sky")["steps"][0]["title"] == "Sky"
    assert run("walk", "correct", "--undo")["steps"][0]["title"] == "Weather Phase"
