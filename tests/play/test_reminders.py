"""What an imported book has to say at each step."""

import pytest

from assistant.play.walk import Walk
from rules_index.library import Library, Upload
from rules_index.model.amendment import MergeChoice

BOOK = """\
# 4.0 Sequence of Play

A. Supply Phase (not on Turn 1)

B. Movement Phase

C. Fire Phase (not in Fog)

# 6.0 Movement

## 6.1 Roads

In Rain, carts are halted. For example, a cart hired on turn 3 waits.

## 6.2 Ferries

## 6.3 Fords

## 6.4 Hills

## 6.5 Woods

# 7.0 Fire

Shoot.

On turn 3 Blue receives a gun.

# 8.0 Weather

## 8.1 Snow

- Rivers freeze
- In Snow, horses are halved.
"""


def said(position):
    return [reminder.text for reminder in position.reminders]


def test_what_falls_due_is_said_as_the_turn_opens_and_at_its_own_step(imported, play):
    walk = Walk.start(imported(BOOK))
    assert said(walk.position()) == []
    assert walk.set({"turn": "3"}).path == ("Supply Phase",)
    gun = ["On turn 3 Blue receives a gun."]
    assert [said(each) for each in play(walk)] == [gun, [], gun]


def test_weather_brings_up_its_section_and_the_rules_that_name_it(imported, play):
    walk = Walk.start(imported(BOOK))
    assert said(walk.set({"weather": "fog"})) == []
    assert said(walk.set({"weather": "snow"})) == ["Snow: Rivers freeze. In Snow, horses are halved."]
    walk.set({"weather": "rain"})
    assert [said(each) for each in play(walk)] == [["In Rain, carts are halted."], []]


def test_a_chapters_many_errata_are_shown_only_if_they_are_about_the_step(imported):
    imported(BOOK)
    entries = ["Carts are red.", "Ferries are free.", "Fords are deep.", "Hills stop all movement."]
    errata = "\n\n".join(f"[6.{n}] (clarification) {entry}" for n, entry in enumerate(entries, 1))
    walk = Walk.start(Library().add([Upload("errata.txt", errata.encode())], "Heron Marsh")[0])
    position = walk.position()
    assert (said(position), position.more_reminders) == (["Hills stop all movement."], 3)
    assert len(walk.reminders()) == 4


def test_a_section_headed_by_a_turn_comes_up_then_unless_it_is_an_example(imported):
    more = "\n# 9.0 Floods (Turns 5 and 6)\n\nFords close.\n"
    more += "\n# 10.0 Example of Play\n\n## 10.1 Turn 5\n\nBlue ran."
    walk = Walk.start(imported(BOOK + more))
    assert [len(said(walk.jump(turn=turn))) for turn in (4, 5, 6, 7)] == [0, 1, 1, 0]


def test_a_scenarios_rule_names_its_scenario(imported):
    walk = Walk.start(imported(BOOK + "\n# 9.0 Flood Scenario\n\n## 9.1 Fords\n\nOn turn 7 they close."))
    assert said(walk.jump(turn=7)) == ["On turn 7 they close. (Flood Scenario)"]


@pytest.mark.parametrize(
    ("erratum", "merged"),
    [
        ("Delete the last sentence.", []),
        ('Change "two" to "three".', ["Carts move three hexes."]),
        ('Delete "two".', ["Carts move hexes."]),
    ],
)
def test_a_merged_instruction_is_said_as_the_rule_now_reads_and_a_rejected_one_not_at_all(
    imported, erratum, merged
):
    imported(BOOK.replace("## 6.2 Ferries", "## 6.2 Ferries\n\nCarts move two hexes. Oars are free."))
    game = Library().add([Upload("errata.txt", f"Errata\n\n6.2 {erratum}".encode())], "Heron Marsh")[0]
    assert said(Walk.start(game).position()) == merged
    (entry,) = game.rulebook().amendments
    game.choose_merge(entry, MergeChoice("reject", entry.key))
    assert said(Walk.start(game).position()) == []
