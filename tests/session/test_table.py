"""Rolls and shown answers reach every session of a game."""

from assistant.session import GameSession
from assistant.session.table import acting_as, current_player
from rules_index.library import Library


def test_another_session_sees_a_roll_and_an_answer_with_who_showed_them(ford):
    here, there = GameSession(Library(), ford), GameSession(Library(), ford)
    before = there.version()
    roll = here.play.roll("2d6")
    answer = here.ask("can artillery enter a swamp?")
    with acting_as("phone"):
        here.table.show(answer.question, answer)
    assert there.version() != before
    latest, first = there.table.shown()
    assert (first.by, first.reply) == (current_player(), roll)
    assert (latest.by, latest.reply.passages) == ("phone", answer.passages)


def test_a_question_that_changes_nothing_shows_no_roll(ford):
    session = GameSession(Library(), ford)
    session.ask("2d6")
    assert session.table.shown() == []
