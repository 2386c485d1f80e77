import io
import random

import pytest
from reportlab.pdfgen.canvas import Canvas

from assistant.play.charts import charts_of
from assistant.play.results import Throw
from assistant.play.throws import roll_dice, roll_in
from rules_index.errors import UmpireError
from rules_index.library import Library, Upload

BOOK = """\
# 1.0 Foraging

Roll one die. Add 1 to the die roll in summer, subtract two from the die roll in a swamp.

| Die | Found |
|---|---|
| 1 or less | Nothing |
| 2-5 | Roots |
| 6+ | A goose |

# 2.0 Combat Results Table

| Die | 1-2 | 1-1 | 3-2 | 2-1 | 3-1 |
|---|---|---|---|---|---|
| 1-2 | AE | AR | AR | EX | DR |
| 3-4 | AR | AR | EX | DR | DE |
| 5-6 | AR | EX | DR | DE | DE |

AE = Attacker eliminated.

DR = Defender retreats.

# 3.0 Skirmish

Roll a die on this table.

| Differential | 1-3 | 4-5 | 6 |
|---|---|---|---|
| -1 or less | Flee | Flee | Hold |
| 0 | Flee | Hold | Hold |
| +1 to +2 | Hold | Hold | Win |
| +3 or more | Hold | Win | Win |



# 4.0 Fog

Each morning, roll two dice:

2-7: The day is clear.

8-12: Fog lies on the marsh.

# 5.0 Levies

Levies arrive without a die roll.

| Turn | Levies |
|---|---|
| 1-3 | Two |
| 4-6 | One |

# 6.0 Terrain Chart

See the map.

# 7.0 Duels

Roll a die in each of these steps.

1. Bow.
2. Draw.
"""


def roll(game, what, throw):
    return roll_in(game, game.rulebook(), what, throw)


@pytest.fixture
def game(imported):
    return imported(BOOK)


def test_only_die_tables_are_rollable(game):
    assert [(chart.case, chart.kind, chart.dice) for chart in charts_of(game)] == [
        ("1.0", "die", "1d6"),
        ("2.0", "combat", "1d6"),
        ("3.0", "combat", "1d6"),
        ("4.0", "die", "2d6"),
        ("6.0", "unparsed", ""),
    ]


def test_modifiers_reach_the_open_ended_rows(game):
    assert [each.value for each in charts_of(game)[0].modifiers] == [1, -2]
    assert roll(game, "forag", Throw(6, (1,))).result == "A goose"
    low = roll(game, "1.0", Throw(1, (2,), plus=-1))
    assert (low.total, low.row, low.result, low.notices) == (-2, 0, "Nothing", ())


@pytest.mark.parametrize(
    ("table", "throw", "column", "result", "notice"),
    [
        ("combat", Throw(5, attack=7, defence=4), "3-2", "DR", "defender's favour"),
        ("combat", Throw(1, attack=4, defence=7), "1-2", "AE", "1-2"),
        ("combat", Throw(1, attack=1, defence=7), "1-2", "AE", "below the lowest column"),
        ("combat", Throw(3, column="2:1", shift=-1), "3-2", "EX", "1 left"),
        ("combat", Throw(3, attack=9, defence=0, shift=2), "3-1", "DE", "where the table ends"),
        ("combat", Throw(6, plus=2, column="1-1"), "1-1", "EX", "off the table"),
        ("skirmish", Throw(6, attack=5, defence=3), "+1 to +2", "Win", "5 against 3"),
    ],
)
def test_a_combat_table_gives_the_cell(game, table, throw, column, result, notice):
    found = roll(game, table, throw)
    assert (found.chart.headers[found.column], found.result) == (column, result)
    assert notice in " ".join(found.notices)


def test_the_cell_comes_with_its_legend(game):
    assert roll(game, "combat", Throw(1, column="3-1")).legend == (("DR", "Defender retreats."),)


@pytest.mark.parametrize(
    ("what", "throw"),
    [
        ("combat", Throw()),
        ("combat", Throw(attack=3)),
        ("combat", Throw(column="woods")),
        ("combat", Throw(attack=float("nan"), defence=1)),
        ("fog", Throw(shift=1)),
        ("fog", Throw(modifiers=(1,))),
        ("2d6", Throw(13)),
        ("0d6", Throw()),
        ("999999999d6", Throw()),
        ("goblins", Throw()),
    ],
)
def test_what_cannot_be_rolled_is_refused(game, what, throw):
    with pytest.raises(UmpireError):
        roll(game, what, throw)


def test_plain_dice_cover_their_range():
    chance = random.Random(1)
    assert {roll_dice("2D6 + 1", Throw(), chance).total for _ in range(500)} == set(range(3, 14))


def test_the_screen_marks_the_row_and_offers_the_modifiers(cli, game):
    out = cli("roll", "foraging", "--rolled", "3", "--game", "heron").out
    assert "▶ 2-5" in out
    assert "1. (+1)" in out
    assert "could not be read" in cli("roll", "terrain").out


@pytest.mark.parametrize(
    ("printed", "dice", "rolled", "result"),
    [
        ("Roll a d6: 1-3 miss, 4-5 wound, 6 kill. Then rest.", "1d6", 6, "kill"),
        (
            "Roll two dice.\n\n2: Fever. Lose one. 3-11: Calm. 12: Gold. Gain one.",
            "2d6",
            2,
            "Fever. Lose one",
        ),
        ("Roll one die. On a 1 or 2 it routs. On a 3-6 it rallies.", "1d6", 2, "it routs"),
        ("| d10 | Sky |\n|---|---|\n| 3 or less | Dry |\n| 4+ | Wet |", "1d10", 0, "Wet"),
        (
            "A 0 is read as zero.\n\n| d10 | Sky |\n|---|---|\n| 3 or less | Dry |\n| 4+ | Wet |",
            "1d10-1",
            0,
            "Dry",
        ),
    ],
)
def test_other_ways_to_print_a_die_table(imported, printed, dice, rolled, result):
    found = roll(imported(f"# 3.0 Luck\n\n{printed}"), "luck", Throw(rolled))
    assert (found.dice, found.result) == (dice, result)


def test_costs_in_a_sentence_are_no_die_table(imported):
    assert charts_of(imported("# 3.0 Costs\n\nEach costs: 1 for foot, 2-3 for horse, 4-6 for guns.")) == []


def test_a_column_between_two_a_shared_legend_and_a_bare_modifier(imported):
    game = imported(
        "# 3.0 Fire Table\n\n| Die | 1 | 4 | 8+ |\n|---|---|---|---|\n| 1-3 | D1 | D2 | DE |\n"
        "| 4-6 | - | D1 | D2 |\n\nD1, D2: Retreat that far.\n\nSubtract 1 if the guns are dug in."
    )
    found = roll(game, "fire", Throw(4, modifiers=(1,), column="7"))
    assert (found.total, found.result, found.legend) == (3, "D2", (("D2", "Retreat that far."),))


def test_a_chart_that_was_not_read_opens_at_its_page(cli, monkeypatch):
    pages = [("1.0 Rivers", "Rivers freeze in the cold."), ("2.0 Ice Table", "It is printed on the map.")]
    content = io.BytesIO()
    canvas = Canvas(content)
    for title, words in pages:
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(72, 700, title)
        canvas.setFont("Helvetica", 10)
        canvas.drawString(72, 670, words)
        canvas.showPage()
    canvas.save()
    game = Library().add([Upload("rules.pdf", content.getvalue())], "Heron Marsh")[0]
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("assistant.cli.roll.at_terminal", lambda: True)
    assert cli("roll", "ice", "--game", "heron").code == 0
    assert opened == [f"{game.original('rules.pdf').as_uri()}#page=2"]
