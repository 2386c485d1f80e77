"""The walkthrough speaks, and takes, a player's words."""

import pytest

from assistant.play.picking import pick_option
from assistant.play.procedure import phrasing
from rules_index.errors import UmpireError
from rules_index.model.condition import parse_condition
from rules_index.model.procedure import Step

LOOP = (Step("Fight a Duel", id="a"), Step("No more Duels", id="b", exit=True))
SIDES = (Step("Scot", id="a"), Step("Dane", id="b"))
KINDS = (Step("Raid Impulse", id="a"), Step("Siege Impulse", id="b"), Step("Pass", id="c"))


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("turn is 1", "only on turn 1"),
        ("turn is not 1", "not on turn 1"),
        ("turn is 2 to 6, 9", "only on turns 2 to 6 and 9"),
        ("turn >= 4", "only from turn 4"),
        ("date < 1805-10", "only before 1805-10"),
        ("side is initiative", "only for the side with the initiative"),
        (
            "weather is good or (weather is snow and side is Red)",
            "only in good weather or in snow for the Red side",
        ),
        ("rule 9.4 and not truce", "only with rule 9.4 in play, and when the truce does not apply"),
    ],
)
def test_conditions_read_as_english(condition, words):
    assert phrasing.only(Step("Raid", when=parse_condition(condition))) == words


def test_a_loops_end_reads_as_english():
    assert phrasing.until(parse_condition("passes >= 2")) == "until there are at least 2 passes"


@pytest.mark.parametrize(
    ("options", "typed", "place"),
    [
        *((LOOP, typed, 0) for typed in ("duel", "yes", "another duel", "more")),
        *((LOOP, typed, 1) for typed in ("no", "done", "no duel", "no more")),
        (SIDES, "the Danes", 1),
        (SIDES, "Scot player", 0),
        (KINDS, "I pass", 2),
        (KINDS, "a siege impulse", 1),
    ],
)
def test_a_choice_is_taken_by_natural_words(options, typed, place):
    assert pick_option(typed, options, ()) is options[place]


@pytest.mark.parametrize(("options", "typed"), [(KINDS, "impulse"), (KINDS, "do not pass"), (SIDES, "yes")])
def test_what_is_unclear_is_not_guessed(options, typed):
    with pytest.raises(UmpireError):
        pick_option(typed, options, ())
