"""A step brings up its own rule and chart, and the scenario its own dates and victory conditions."""

import pytest

from assistant.answer.ask import Asker, to_answer
from assistant.play.charts import charts_of
from assistant.play.outline import outline_of
from assistant.play.procedure.own import write_own
from assistant.play.walk import Walk
from assistant.session import GameSession
from rules_index.library import Library

BOOK = """\
# 1.0 Scale

A hex is a mile wide. Every Game-Turn represents three days.

# 2.0 Sequence of Play

A. Initiative Phase: See who leads.

B. Combat Phase: Fight.

C. End Phase

- Troop Rally: shaken regiments try to form up again.
- Harvest: barns are filled.

# 3.0 Initiative

In summer the Crown player rolls, and on a 1 he is first player. In winter the Rebel player rolls instead.

# 4.0 Combat

Neighbours fight.

## 4.1 Procedure

1. Both sides count their powder.
2. Both sides shout.
3. Volleys are exchanged.
4. The beaten make their flight.

## 4.2 Combat Powder

A regiment carries two kegs.

## 4.3 Resolving Volleys

Roll one die on the Musketry Table.

# 5.0 Flight

The beaten run three hexes.

## 5.1 Rally

A regiment forms up on a 5.

# 6.0 Scenarios

## 6.1 Scenario 1. The Weir (30 May – 8 June, 1705)

### 6.11 Length

4 turns.

### 6.12 Victory Conditions

The Crown player wins by holding the weir.

### 6.13 Harvest

The barns start empty.

## 6.2 Scenario 2. The Mill (2 July – 5 July, 1706)

### 6.21 Length

2 turns.

### 6.22 Victory Conditions

The Rebel player wins by burning the mill.

# 7.0 Charts

## 7.1 Musketry Table

| Die | Result |
|---|---|
| 1-3 | 0 |
| 4-6 | 2 |

**Die Roll Modifiers**

- +1 if firing downhill

**Strength Modifiers**

- +2 if the colonel is present
"""


@pytest.fixture
def game(imported):
    return imported(BOOK)


def stops(game, play, scenario="weir"):
    return {
        each.path[-1]: each
        for each in play(Walk.start(game, scenario=scenario), "Crown", "Combat Procedure", "No more")
    }


@pytest.mark.parametrize(
    ("step", "case"),
    [
        ("Both sides count their powder", "4.2"),
        ("Volleys are exchanged", "4.3"),
        ("The beaten make their flight", "5.0"),
        ("Troop Rally", "5.1"),
        ("Both sides shout", "4.1"),
    ],
)
def test_a_step_is_linked_to_the_case_that_it_speaks_of(game, play, step, case):
    assert stops(game, play)[step].cases[0] == case


def test_one_scenarios_case_does_not_govern_a_step_of_every_game(game):
    harvest = outline_of(game).steps[-2].steps[-1]
    assert harvest.title == "Harvest" and "6.13" not in harvest.cases


def test_a_chart_at_the_back_is_offered_where_its_rule_names_it(game, play):
    assert {name for name, each in stops(game, play).items() if each.rolls} == {"Volleys are exchanged"}


def test_a_bare_step_does_not_show_the_list_that_it_is_in(game, cli):
    cli.json("walk", "start", "--scenario", "weir", "--game", game.slug)
    cli.json("walk", "enter", "Combat Procedure", "--game", game.slug)
    cli.json("walk", "next", "--game", game.slug)
    shown = cli("walk", "status", "--game", game.slug).out
    assert "Both sides shout" in shown and "powder" not in shown
    assert "Scenario 1. The Weir" in shown and "Scenario: " not in shown


def test_the_question_of_who_leads_gives_the_whole_rule(game, play):
    assert "In winter" in stops(game, play)["Who is the first player?"].text


@pytest.mark.parametrize("written", [False, True])
def test_the_date_follows_the_turn_from_the_scenarios_first_day(game, written):
    if written:
        write_own(game)
    assert Walk.start(game, scenario="weir").set({"turn": "2"}).state["date"] == "1705-06-02"
    assert "date" not in Walk.start(game).position().state


def test_a_rough_span_makes_no_calendar(imported):
    walk = Walk.start(imported(BOOK.replace("represents three", "represents about three")), scenario="weir")
    assert walk.set({"turn": "2"}).state["date"] == "1705-05-30"


def test_the_game_ends_on_its_scenarios_victory_conditions(game):
    walk = Walk.start(game, scenario="mill")
    walk.set({"turn": "2"})
    assert "burning the mill" in walk.jump("End of the game").text


def test_a_modifier_of_another_figure_is_a_note_and_is_not_added_to_the_roll(game, cli):
    [chart] = charts_of(game)
    assert [each.value for each in chart.modifiers] == [1]
    assert chart.notes == ("Strength Modifiers: +2 if the colonel is present",)
    shown = cli("roll", "musketry", "--game", game.slug).out
    assert "(+1) if firing downhill" in shown and "0 (50%)" in shown


def test_an_order_to_roll_offers_the_chart_and_a_question_does_not(game):
    ask = GameSession(Library(), game).ask
    assert ask("Roll on the musketry table").roll.table == "musketry-table"
    assert [ask(line).roll for line in ("roll on the musketry table?", "roll for the harvest")] == [None] * 2


def test_letters_within_the_name_of_a_chart_do_not_name_it(game):
    assert GameSession(Library(), game).ask("roll for try").roll is None


def test_a_rule_of_one_scenario_that_is_switched_off_says_both(imported):
    optional = "### 6.14 Barges (Optional)\n\nA barge ferries one regiment over the pond.\n\n## 6.2 "
    game = imported(BOOK.replace("## 6.2 ", optional))
    answer = GameSession(Library(), game).ask("can a regiment be ferried over the pond?")
    assert [each.code for each in answer.notices][:2] == ["one-scenario", "out-of-play"]


def test_an_answer_from_one_scenario_says_so_unless_that_is_being_played(game):
    def codes():
        answer = GameSession(Library(), game).ask("does the Rebel player win by burning the mill?")
        assert answer.passages[0].case == "6.22"
        return [each.code for each in answer.notices if "scenario" in each.code]

    assert codes() == ["one-scenario"]
    Walk.start(game, scenario="weir")
    assert codes() == ["other-scenario"]
    Walk.start(game, scenario="mill")
    assert codes() == []


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("does the Rebel player win by burning the mill?", "answered"),
        ("does the Rebel player win by burning in scenario 2?", "answered"),
        ("does the Rebel player win by burning?", "unsure"),
    ],
)
def test_one_scenarios_rule_is_the_answer_only_if_the_question_names_it(game, question, status):
    found = Asker(game).find(question)
    found.ranking.confidence = 0.99
    answer = to_answer(question, game.rulebook(), found)
    assert (answer.passages[0].case, answer.status) == ("6.22", status)


def test_an_everyday_word_is_not_said_to_be_missing(game):
    answer = GameSession(Library(), game).ask("how do I know if zeppelins come down?")
    assert [each for each in answer.notices if each.code == "unknown-words"] == [
        "This game's documents do not use the word “zeppelins”."
    ]
