import pytest

from assistant.play.guides import guide_for
from assistant.play.outline import outline_of
from assistant.play.walk import Walk, optional_rules
from rules_index.library import Library, Upload
from rules_index.sequence.links import Linker

PARTIAL = {"leningrad": False, "barbarossa": False, "kessel": True, "edelweiss": True, "pgg": True}


def start(name, everything=False):
    game = Library().open(name)
    return Walk.start(game, rules={layer.id: True for layer in optional_rules(game) if everything})


def titles(positions):
    return [position.path[-1] for position in positions]


def said(positions):
    return " ".join(reminder.text for position in positions for reminder in position.reminders)


@pytest.mark.parametrize("name", PARTIAL)
def test_every_case_table_and_rule_that_a_procedure_names_is_found(name):
    game = Library().open(name)
    guide, linker = guide_for(game, game.rulebook()), Linker(game.rulebook())
    steps = guide.procedure.by_id.values()
    assert [case for step in steps for case in step.cases if not linker.cases(case)] == []
    # A reminder goes by the first of its names that the documents have.
    assert [cue for cue in guide.procedure.cues if cue.cases and not any(map(linker.cases, cue.cases))] == []
    assert all(len(guide.pages[step.id].rolls) == len(step.rolls) for step in steps)
    assert guide.notice == guide.procedure.partial
    assert outline_of(game).partial is PARTIAL[name]


def test_a_procedure_outlives_its_digest(play):
    own = b"# Aid\n\n## SUPPLY CHECK (9.0)\n\nTrace a line home.\n\n## Weather\n\nRain slows everyone.\n"
    library = Library()
    walk = start("leningrad")
    walk.choose("Soviet")
    library.add([Upload("mine.md", own)], "Leningrad '41", replaces="player-aid-digest")
    position = walk.position()
    assert (position.cases, position.links[0].source.document) == (("9.0",), "mine.md")
    assert titles(play(walk, "pass", "pass"))[-1] == "Final Phase"


def test_leningrad_logistics_and_impulses(play):
    walk = start("leningrad")
    impulse = ["Supply Check", "Which kind of Impulse?", "Pass", "Isolation Check"]
    assert titles(play(walk, "German", "pass", "pass"))[1:] == [*impulse, *impulse, "Final Phase"]
    for turn, sides in ((2, ["Soviet", "German"]), (6, ["Soviet", "German"]), (7, [])):
        walk.jump(turn=turn)
        seen = play(walk, "German", "pass", "pass")
        assert [each.state["side"] for each in seen if each.path[0] == "Logistics Phase"] == sides


@pytest.mark.parametrize(
    ("weather", "side", "blitz", "exploits"),
    [
        ("good", "German", True, True),
        ("snow", "German", False, False),
        ("snow", "Soviet", False, True),
        ("rain", "Soviet", False, False),
    ],
)
def test_leningrad_blitz_and_exploitation_follow_the_weather(play, weather, side, blitz, exploits):
    walk = start("leningrad")
    walk.set({"weather": weather})
    seen = play(walk, side, "tactical", "resolve", "no more", *["keep"] * exploits, "pass", "pass")
    assert ("Blitz Segment" in titles(seen), "Exploitation Movement" in titles(seen)) == (blitz, exploits)
    assert sum("Combat Sequence" in each.path for each in seen) == 6
    assert ("LV is halved" in said(seen)) is (weather != "good")


@pytest.mark.parametrize("spending", [("strategic", "no more"), ("tactical", "no more", "spend")])
def test_leningrad_the_disc_is_spent_once(play, spending):
    seen = play(start("leningrad"), "German", *spending, "nobody", "pass", "pass")
    offers = ["Strategic Impulse" in each.choices for each in seen if "Pass" in each.choices]
    assert offers == [True, False, False]


def test_barbarossa_phases_weather_and_dates(play):
    walk = start("barbarossa")
    seen = play(walk, "Soviet")
    phases = dict.fromkeys((each.state["side"], each.path[1]) for each in seen[1:])
    three = ("First Movement", "Combat", "Second Movement")
    assert list(phases) == [(side, phase) for side in ("Soviet", "Axis") for phase in three]
    assert "cannot form 6-5-5s" in said(seen) and "may stack 2" in said(seen) and "may form" not in said(seen)
    walk.set({"date": "1942-10", "weather": "mud"})
    autumn = said(play(walk))
    assert "may form 6-5-5s" in autumn and "Mud" in autumn and "From June 1943" not in autumn
    assert "may stack 3 units" in said([walk.set({"date": "1943-06"})])


def test_kesselschlacht_rolls_come_with_their_rules(play):
    plain = play(start("kessel"))
    assert [roll for each in plain for roll in each.rolls] == ["Sectors Contested", "Air Units Received"]
    assert [each.path[0][-1] for each in plain if "Fuel" in said([each])] == ["J", "L"]
    walk = start("kessel", everything=True)
    rolls = [roll for each in play(walk, "Soviet", "alternative") for roll in each.rolls]
    assert rolls == ["Air Units Received", "STAVKA Directs!", "Variable Soviet Activations"]
    assert [[each.value for each in walk.roll(name).chart.modifiers] for name in rolls] == [
        [],
        [1, -1],
        [1, -1],
    ]


def test_edelweiss_command_game_items_come_only_with_it(play):
    for command_game in (False, True):
        walk = start("edelweiss", command_game)
        assert walk.jump(turn=9).state["date"] == "1942-08-11"
        seen = play(walk, "yes")
        assert {"Partisan count", "Oil well repair roll"} <= set(titles(seen))
        found = ["Beria's Meddling" in titles(seen), "Maykop" in said(seen), "General Retreat" in said(seen)]
        assert found == [command_game] * 3
    assert "Maykop" not in said(play(walk))
    assert "Stand Fast" in said([walk.set({"turn": "20"})])
    assert "Offensive Mode" in said([walk.set({"date": "1942-10"})])


def test_guderian_bid_reinforcements_and_retreats(play):
    walk = start("pgg")
    assert walk.position().cases == ("15.2",)
    for turn, words in ((2, "26th"), (7, "268th"), (12, "no reinforcements")):
        assert words in said([walk.jump(turn=turn)])
        assert words not in said([walk.jump(turn=turn + 1)])
    assert "Vacant" in walk.enter("retreat").path[-1]


def test_edelweiss_a_date_that_agrees_with_the_calendar_goes_on_with_it():
    walk = start("edelweiss", True)
    assert walk.set({"date": "1942-08", "turn": "19"}).notices == ()
    later = walk.jump(turn=20)
    assert later.state["date"] == "1942-09-02" and "Stand Fast" in said([later])
    against = walk.set({"date": "1942-10"})
    assert "turn=34" in against.notices[0] and walk.jump(turn=21).state["date"] == "1942-10"


def test_barbarossa_a_change_is_news_to_both_sides_and_then_kept_for_its_own(play):
    walk = start("barbarossa")
    walk.choose("Axis")
    assert "6-5-5" in said([walk.set({"date": "1942-10"})])
    play(walk)
    assert {each.state["side"] for each in play(walk) if "6-5-5" in said([each])} == {"Soviet"}


def test_a_heading_is_found_behind_a_games_name_and_a_rule_by_its_opening_words(imported):
    linker = Linker(imported("# Heron: Air Raids\n\nFly.\n\n# Odds\n\nRiver Crossing halves.").rulebook())
    assert [linker.cases(name)[0].title for name in ("Air Raids", "River Crossing")] == [
        "Heron: Air Raids",
        "Odds",
    ]


def test_an_original_does_not_repeat_the_bundled_reminder():
    own = b"[16.2] (correction) On Game-Turn Two, a different division comes."
    Library().add([Upload("variant.txt", own)], "Panzergruppe Guderian", replaces="variant-digest")
    assert [each.case for each in start("pgg").jump(turn=2).reminders].count("16.2") == 1
