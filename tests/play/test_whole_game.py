"""Years, battles, scenarios, set-up, the end of the game, tracks and corrections, on an invented book."""

import pytest

from assistant.play import corrections
from assistant.play.corrections import Correction
from assistant.play.guides import guide_for
from assistant.play.outline import outline_of
from assistant.play.procedure.own import write_own
from assistant.play.results import Throw
from assistant.play.walk import Walk
from rules_index.errors import UmpireError
from rules_index.library import Library, Upload

BOOK = """\
# 1.0 Players

One player represents Heron, the other Otter. The game is divided into two Years, each with two game turns.
After each Year ends, a Rest Turn (5.0) is played. Each weir is worth a victory point.

# 2.0 Sequence of Play

## 2.1 Card Phase

Each shows a card. The higher card is Player 1.

## 2.2 Punt Phase

Player 1 poles, then Player 2.

- Punts go two hexes.
- Rafts go one.

## 2.3 Battle Phase

Fight where punts meet.

# 3.0 Battles

## 3.1 Battle Sequence

Show the punts.

## 3.2 Battle Turns

Each punt fires once. Battles last for a maximum of three rounds.

## 3.3 Hits

Roll a die for each oar. A hit is scored on a roll equal to or lower than the punt's rating.

## 3.4 Regrouping

The winner may drift a hex.

# 4.0 Victory

Most victory points wins.

# 5.0 Rest Turn

## 5.1 Mooring

Tie up.

## 5.2 Tolls

Pay up.

# 6.0 Set-Up

Lay out the fen.

# 7.0 Scenarios

## 7.1 The Raid (3 May 1805)

This scenario begins on Turn 2 and ends at the end of Turn 3. Otter has no rafts.

## 7.2 The Flood

Length: 4 turns. Every hex is water.
"""


@pytest.fixture
def game(imported):
    return imported(BOOK)


def titles(positions):
    return [position.path[-1] for position in positions]


@pytest.mark.parametrize("own_copy", [False, True])
def test_years_end_with_their_interlude_and_the_game_with_its_last_turn(game, play, own_copy):
    if own_copy:
        write_own(game)
    walk = Walk.start(game)
    first, second = play(walk, "Otter", "no more"), play(walk, "Heron", "no more")
    assert titles(first) == ["Card Phase", "Who is Player 1?", "Punt Phase", "Punt Phase", "Battle Phase"]
    assert [each.state["side"] for each in first[2:4]] == ["Otter", "Heron"]
    assert titles(second)[-2:] == ["Mooring", "Tolls"]
    assert (walk.position().state["year"], walk.position().state["turn of year"]) == ("2", "1")
    walk.jump("Tolls", turn=4)
    assert walk.next().text == "Most victory points wins."
    assert (walk.next().path, walk.position().turn) == (("End of the game",), 4)


def test_a_step_keeps_its_list_and_a_game_without_weather_shows_none(game):
    position = Walk.start(game).jump("Punt Phase")
    assert position.text.splitlines()[1:] == ["• Punts go two hexes.", "• Rafts go one."]
    assert (position.state["weather"], "weather" in position.shown) == ("good", False)
    assert Walk.open(game).set({"weather": "rain"}).shown["weather"] == "rain"


def test_a_battle_given_as_cases_is_fought_in_rounds(game):
    walk = Walk.start(game)
    assert walk.enter("battle").text == "Show the punts."
    for round_ in (1, 2, 3):
        fighting = walk.next() if round_ == 1 else walk.choose("fight on")
        assert (fighting.path[-1], fighting.state["round"]) == ("Battle Turns", f"{round_} of 3")
        assert "hitting" in fighting.dice[0].dice
        walk.next()
    assert walk.choose("fight on").path[-1] == "Regrouping"
    assert walk.next().path == ("Card Phase",)


def test_a_scenario_sets_the_turn_the_date_and_the_length_and_puts_the_others_out_of_play(game):
    def in_play():
        return [game.rulebook().by_id[case].in_play for case in ("7.1", "7.2")]

    walk = Walk.start(game, "raid", scenario="raid", set_up=True)
    position = walk.position()
    assert (position.turn, position.state["date"], position.state["last turn"]) == (2, "1805-05-03", "3")
    assert [row.title for row in position.checklist if row.status != "skipped"] == [
        "Set-Up",
        "The Raid (3 May 1805)",
    ]
    assert ("no rafts" in walk.next().text, walk.next().path, in_play()) == (
        True,
        ("Card Phase",),
        [True, False],
    )
    assert (Walk.start(game).position().path, in_play()) == (("Card Phase",), [True, True])
    Walk.open(game, "raid")
    assert in_play() == [True, False]
    with pytest.raises(UmpireError, match="The Flood"):
        Walk.start(game, scenario="siege")


def test_a_year_of_no_fixed_length_ends_when_the_players_say(imported, play):
    walk = Walk.start(imported(BOOK.replace("two Years, each with two", "Years. Within each year are 1-5")))
    assert titles(play(walk, "Otter", "no more", "not yet"))[-1] == "Rest Turn"
    assert "Tolls" in titles(play(walk, "Otter", "no more", "rest"))
    assert walk.position().state["year"] == "2"


def test_a_sequence_told_in_prose(imported):
    book = (
        "# Pieces\n\nEels.\n\n# Sequence of Play\n\nTake two actions. Then perform upkeep.\n\n## Upkeep\n\n"
        "First, feed the eels.\n\nSecond, mend the nets.\n\nFinally, draw a card.\n\n## Winning\n\nBe rich."
    )
    actions, upkeep = outline_of(imported(book)).steps
    assert (actions.title, [step.title for step in upkeep.steps]) == (
        "Actions",
        ["Feed the eels", "Mend the nets", "Draw a card"],
    )


def test_a_day_told_from_its_start_to_its_end(imported):
    day = "At the start of each day, you pick a pool.\n\nThen at the end of the day you must eat."
    steps = outline_of(imported(f"# Pieces\n\nEels.\n\n# Daily Fishing\n\n{day}")).steps
    assert [step.title for step in steps] == ["Daily Fishing", "End of the day"]


def test_tracks_are_counted_logged_and_undone(game):
    walk = Walk.start(game)
    walk.track("heron vp", 2)
    walk.next()
    assert walk.track("Eels", 1.5).tracks == {"Heron VP": 2, "Otter VP": 0, "Eels": 1.5}
    assert walk.back().tracks["Eels"] == 1.5
    assert walk.track("otter", to=7).tracks["Otter VP"] == 7
    assert walk.undo().tracks["Otter VP"] == 0
    assert "Eels" not in walk.remove_track("eel").tracks
    assert "Track: Heron VP +2 = 2" in walk.log_text()
    for name, by in (("vp", 1), ("", 1), ("Eels", float("nan"))):
        with pytest.raises(UmpireError):
            walk.track(name, by)


def test_corrections_keep_a_saved_games_place_and_can_be_taken_back(game):
    def correct(*change):
        corrections.record(game, guide_for(game, game.rulebook()).procedure, Correction(*change))

    walk = Walk.start(game)
    correct("rename", "card-phase", "Cards")
    correct("add", "card-phase", "Tide", "Roll for it.")
    correct("earlier", "battle-phase")
    correct("skip", "who-is-player-1")
    assert [step.title for step in outline_of(game).steps][:4] == [
        "Cards",
        "Tide",
        "Battle Phase",
        "Punt Phase",
    ]
    assert (walk.position().path, walk.next().text) == (("Cards",), "Roll for it.")
    for refused in (
        ("earlier", "card-phase"),
        ("rename", "tide", " "),
        ("skip", "battle-phase/no-more-go-on"),
    ):
        with pytest.raises(UmpireError):
            correct(*refused)
    assert corrections.take_back(game, every=True)
    assert outline_of(game).steps[0].title == "Card Phase"


def test_a_partial_walkthrough_gives_way_to_the_real_sequence_and_keeps_its_reminders():
    rules = b"# 4.0 Sequence of Play\n\n1. Movement Phase: Bring on reinforcements.\n2. Combat Phase"
    rules += b"\n\n# 15.2 Levels of Victory\n\nMost wins."
    game = Library().add([Upload("rules.md", rules)], "Panzergruppe Guderian")[0]
    walk = Walk.start(game)
    assert not outline_of(game).partial
    assert [each.source.digest for each in walk.reminders() if "Bid for" in each.text] == [True]
    moved = walk.jump(turn=2)
    assert moved.path == ("Movement Phase",) and any("26th" in each.text for each in moved.reminders)
    assert "Vacant" in walk.enter("retreat").path[-1]
    walk.switch("variant-digest", False)
    assert not any("26th" in each.text for each in walk.jump(turn=2).reminders)


def test_kesselschlacht_supplies_the_air_initiative_and_says_what_a_rule_needs():
    walk = Walk.start(Library().open("kessel"), rules={"19.6": True})
    assert "19.6 comes into play only with 19.4" in walk.position().notices[0]
    walk.switch("19.4", True)
    walk.choose("German")
    assert walk.roll("19.4", Throw(4)).total == 3


@pytest.mark.parametrize("later", [{"turn": "21"}, {"start": "1942-09-04"}])
def test_edelweiss_in_a_later_scenario_keeps_its_opening_step_and_goes_by_the_date(later):
    game = Library().open("edelweiss")
    command_game = next(layer.id for layer in game.rulebook().layers if "command" in layer.id.lower())
    position = Walk.start(game, rules={command_game: True}).set(later)
    assert (position.path, position.state["date"]) == (("Air Superiority Step",), "1942-09-04")
    assert any("Novorossiysk falls due" in each.text for each in position.reminders)
