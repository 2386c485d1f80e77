from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from assistant.play.walk import Walk
from assistant.scripting import ADVICE
from assistant.session import GameSession
from assistant.session.results import MoveKind
from assistant.tui import keys
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.notices import Advice

PLAYERS = 6


@pytest.fixture
def session(ford):
    return GameSession(Library(), ford)


def together(work):
    with ThreadPoolExecutor(PLAYERS) as pool:
        return list(pool.map(work, range(PLAYERS)))


def test_players_who_press_next_together_advance_one_step(session):
    seen = session.play.start()
    after = together(lambda _: session.play.move("next", at=seen.stamp))
    assert {position.path[-1] for position in after} == {"Movement Phase"}
    assert [notice.code for each in after for notice in each.notices] == ["moved-on"] * (PLAYERS - 1)


def test_the_same_step_of_a_later_turn_is_another_position(session):
    first = session.play.start()
    assert session.play.move("jump", None, 2).path == first.path
    assert session.play.move("next", at=first.stamp).path == first.path


def test_no_change_is_lost_among_threads(session):
    session.play.start()

    def play(number):
        session.play.roll("2d6")
        session.rules.add_note("note", f"Note {number}", [session.rules.find("2.1")])
        return session.state()

    assert all(state.position for state in together(play))
    assert sum(entry.kind == "roll" for entry in session.play.log()) == PLAYERS
    assert len(session.state().rulebook.notes) == PLAYERS


def test_each_conversation_keeps_its_own_topic(session):
    topics = ["how far does cavalry move", "may artillery enter a swamp"]

    def talk(number):
        conversation = session.conversation()
        conversation.say(topics[number % 2])
        return conversation.say("and in mud?").read_as

    assert together(talk) == [f"{topics[number % 2]} in mud?" for number in range(PLAYERS)]


def test_listeners_hear_of_changes_and_see_them_made(session):
    heard = []
    stop = session.subscribe(lambda: heard.append(session.state().position.path[-1]))
    session.play.start()
    session.conversation().say("may artillery enter a swamp?")
    with pytest.raises(UmpireError):
        session.play.move("choose", "nothing")
    session.play.move("next")
    stop()
    session.play.move("next")
    assert heard == ["Supply Phase", "Movement Phase"]


def test_the_state_is_kept_until_another_process_changes_the_game(session, cli):
    before = session.state()
    assert session.state() is before
    cli.json("walk", "start")
    assert session.version() != before.version
    assert session.state().position.turn == 1


def test_a_damaged_save_stops_only_the_walkthrough(session, ford):
    session.play.start("Sunday")
    (ford.folder / "saves" / "sunday.json").write_text("{", encoding="utf-8")
    assert (session.state().position, session.state().outline.notice.code) == (None, "damaged-save")
    assert session.ask("may artillery enter a swamp?").passages[0].case == "2.2"


def test_dice_are_logged_unless_the_question_stands_alone(session, cli):
    session.play.start()
    assert session.ask("2d6").listing == "Dice"
    rolled = cli.json("ask", "roll 2d6+1")["notices"]
    assert [entry.text for entry in session.play.log() if entry.kind == "roll"] == rolled
    assert cli.json("ask", "999d6")["status"] == "not_found"


def test_every_move_is_a_method_of_a_walk():
    assert [kind for kind in get_args(MoveKind) if not callable(getattr(Walk, kind, None))] == []


def test_each_front_end_words_all_advice_in_its_own_way(monkeypatch):
    monkeypatch.setattr(keys, "key_name", lambda node, id_: "F0")
    in_tui = keys.advice(None)
    assert set(ADVICE) == set(in_tui) == set(get_args(Advice))
    assert not any("umpire " in words or "--" in words for words in in_tui.values())


def test_an_error_names_its_advice_and_the_command_line_words_it(session, cli):
    with pytest.raises(UmpireError) as caught:
        session.play.status()
    assert (caught.value.advice, "umpire" in caught.value.message) == ("start-game", False)
    assert "`umpire walk start`" in cli("walk", "back").err
