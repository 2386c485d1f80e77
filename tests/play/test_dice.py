import random

import pytest

from assistant.play.results import Throw
from assistant.play.throws import roll_dice
from rules_index.errors import UmpireError
from rules_index.model.chart import Charts
from rules_index.model.dice import is_dice, parse_dice


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("1d6 + -1", range(6)),
        ("d66", [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]),
        ("d%", range(1, 101)),
        ("d0-9", range(10)),
        ("2 dice", range(2, 13)),
        ("3 dice, hitting on 3 or less", range(4)),
        ("2d6>=4", range(3)),
        ("2d6 highest", range(1, 7)),
        ("1d6+2 vs 1d6", range(-3, 8)),
    ],
)
def test_dice_give_all_their_totals_and_no_other(typed, totals):
    chance = random.Random(1)
    assert {roll_dice(typed, Throw(), chance).total for _ in range(900)} == set(totals)


def test_a_pool_counts_its_hits():
    roll = roll_dice("4 dice, hitting on 2 or less", Throw(), random.Random(3))
    assert roll.total == sum(face <= 2 for face in roll.faces) and roll.result.startswith(f"{roll.total} hit")
    assert parse_dice("4d6<=2").chances()[0] == pytest.approx((2 / 3) ** 4)


def test_the_book_says_which_die_and_which_way_it_hits():
    assert parse_dice("3 dice hitting on 4", 10, hits_low=True).hits == (1, 4)
    chance, book = random.Random(1), Charts(die=10, from_zero=True)
    assert {roll_dice("d10", Throw(), chance, book).total for _ in range(200)} == set(range(10))


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("3 dice hitting on 4", None),
        ("d66", 17),
        ("2d66", None),
        ("3d6<=2", 4),
        ("1d6 vs 1d6", 6),
        ("d0-9+d6", None),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(typed, rolled):
    with pytest.raises(UmpireError):
        roll_dice(typed, Throw(rolled), random.Random(1))


@pytest.mark.parametrize("typed", ["11 vs 4", "how many dice", "4.2", "dice", "d6 vs infantry"])
def test_other_text_is_not_dice(typed):
    assert not is_dice(typed)
