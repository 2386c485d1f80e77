"""The ways in which publishers print a sequence of play, each on an invented book."""

import pytest

from assistant.play.outline import outline_of
from assistant.play.procedure.own import write_own
from assistant.play.walk import Walk
from rules_index.sequence.wording import condition

CHAPTERS = "\n\n# 5.0 Supply\n\nTrace a line.\n\n# 6.0 Movement\n\nWalk.\n\n# 7.0 Fire\n\nShoot.\n"
THREE = ["Supply Phase", "Movement Phase", "Fire Phase"]


def shape(steps):
    return [(step.title, shape(step.steps)) if step.steps else step.title for step in steps]


@pytest.mark.parametrize(
    "printed",
    [
        "# 4.0 Sequence of Play\n\nA. Supply Phase\n\nEat.\n\nB. Movement Phase\n\nWalk.\n"
        "\nC. Fire Phase\n\nShoot.",
        "# 4.0 The Game Turn\n\n1. Supply Phase: Eat.\n2. Movement Phase: Walk.\n3. Fire Phase: Shoot.",
        "# 4.0 Turn Sequence\n\n- Supply Phase (5.0)\n- Movement Phase (6.0)\n- Fire Phase (7.0)",
        "# 4.0 Sequence of Play\n\nSupply Phase. All eat.\n\nMovement Phase. All walk.\n"
        "\nFire Phase. All shoot.",
        "# 4.0 Sequence of Play\n\n## 4.1 Supply Phase\n\nEat.\n\n## 4.2 Movement Phase\n"
        "\nWalk.\n\n## 4.3 Fire Phase\n\nShoot.",
        "# 4.0 Sequence of Play\n"
        "\nA turn has three phases: the Supply Phase, the Movement Phase and the Fire Phase.",
        "# 4.0 Order of Play\n\n| Step | Name |\n|---|---|\n| 1 | Supply Phase |"
        "\n| 2 | Movement Phase |\n| 3 | Fire Phase |",
        "# 4.0 How to Play\n\nBe fair.\n\n**Sequence of Play**\n\nI. Supply Phase\n"
        "\nII. Movement Phase\n\nIII. Fire Phase",
        "# 4.0 Sequence of Play\n\nH. Supply Phase\n\nI. Movement Phase\n\nJ. Fire Phase",
    ],
    ids=range(9),
)
def test_the_phases_are_found_in_order_and_linked(imported, printed):
    outline = outline_of(imported(printed + CHAPTERS))
    assert shape(outline.steps) == THREE
    assert not outline.partial
    assert all(case in step.cases for case, step in zip(("5.0", "6.0", "7.0"), outline.steps, strict=True))


def test_phases_that_are_chapters_after_the_heading_stop_at_the_first_repeat(imported):
    titles = [
        "Sequence of Play",
        "Supply Phase",
        "Fog",
        "Movement Phase",
        "Fire Phase",
        "Duels",
        "Supply Phase",
    ]
    book = "".join(f"# {title}\n\nSome words.\n\n" for title in titles)
    assert shape(outline_of(imported(book)).steps) == THREE


def test_chapters_on_phases_are_a_partial_sequence(imported):
    outline = outline_of(imported("".join(f"# {title}\n\nSome words.\n\n" for title in ["Pieces", *THREE])))
    assert (shape(outline.steps), outline.partial) == (THREE, True)


def test_stages_phases_and_segments_nest_and_a_repeated_stage_is_copied(imported):
    lines = [
        *("I. Dawn Stage", "A. Supply Phase", "These segments may be done in any order."),
        *("1. Food Segment: Eat.", "2. Water Segment: Drink.", "B. Fire Phase", "II. Dusk Stage"),
        *("Repeat the Dawn Stage.", "III. End of Turn"),
    ]
    steps = outline_of(imported("4.0 SEQUENCE OF PLAY\n\n" + "\n\n".join(lines), "rules.txt")).steps
    inner = [("Supply Phase", ["Food Segment", "Water Segment"]), "Fire Phase"]
    assert shape(steps) == [("Dawn Stage", inner), ("Dusk Stage", inner), "End of Turn"]
    assert steps[0].steps[0].note == "in any order"


def test_rounds_are_counted_for_each_side(imported, play):
    book = (
        "# 1.0 Sides\n\nThe Blue player sits north, and the Red player south. The Blue player deals.\n\n"
        "# 2.0 Sequence of Play\n\nA. Card Phase\n\nB. Action Phase\n\nIt is divided into two Action Rounds. "
        "Each player acts once. The Red player goes first."
    )
    seen = play(Walk.start(imported(book)))
    assert [(each.state["round"][0], each.state["side"]) for each in seen[1:]] == [
        (round_, side) for round_ in "12" for side in ("Red", "Blue")
    ]


def test_the_second_player_repeats_the_steps_named(imported, play):
    book = (
        "# 4.0 Sequence of Play\n\n1. Weather Phase\n2. Movement Phase\n3. Fire Phase\n"
        "4. Second Player Turn: The second player repeats steps 2 and 3.\n5. End Phase"
    )
    titles = [each.path[-1] for each in play(Walk.start(imported(book)))]
    assert titles[3:] == ["Second Player Turn", "Movement Phase", "Fire Phase", "End Phase"]


def test_a_list_of_one_players_phases_is_gone_through_twice(imported, play):
    book = "# 4.0 Sequence of Play\n\nEach Player Turn has these phases:\n\nA. Move Phase\n\nB. Fire Phase"
    assert [each.path[-1] for each in play(Walk.start(imported(book)))] == ["Move Phase", "Fire Phase"] * 2


def test_sections_are_steps_only_when_the_book_says_they_come_in_order(imported):
    sections = "".join(
        f"## 4.{n} {title}\n\nWords.\n\n" for n, title in enumerate(["Eat", "Walk", "Rest"], 1)
    )
    book = "# 4.0 Sequence of Play\n\n{}\n\n" + sections
    assert shape(outline_of(imported(book.format("Play in this order."))).steps) == ["Eat", "Walk", "Rest"]
    assert outline_of(imported(book.format("See the card."))).steps == ()


def test_a_phase_that_is_played_twice_is_listed_twice(imported):
    stated = "A turn has three phases, in this order: early march, fire, and late march."
    book = (
        f"# 4.0 Turn Sequence\n\n{stated}\n\n## 4.1 March Phase\n\nGo.\n\n## 4.2 Fire Phase\n\nAim.{CHAPTERS}"
    )
    assert shape(outline_of(imported(book)).steps) == ["Early March Phase", "Fire Phase", "Late March Phase"]


def test_a_battle_sequence_is_a_sub_procedure_and_not_the_turn(imported):
    book = "# 3.0 Battle Sequence\n\n1. Aim\n2. Fire\n3. Rout\n\n# 4.0 Phases\n\n1. March\n2. Battle\n3. Rest"
    outline = outline_of(imported(book))
    fought = [("Battle Sequence", ["Aim", "Fire", "Rout"]), "No more, go on"]
    assert shape(outline.steps) == ["March", ("Battle", fought), "Rest"]
    assert shape(outline.procedures) == [("Battle Sequence", ["Aim", "Fire", "Rout"])]


@pytest.mark.parametrize(
    ("title", "text", "when"),
    [
        ("Supply Phase (not on Turn 1)", "", "turn is not 1"),
        ("Supply Phase", "Eat. Skip this phase on the first Game-Turn.", "turn is not 1"),
        ("Supply Phase (Turns 3-5 only)", "", "turn is 3 to 5"),
        ("Supply Phase", "Starting on Turn 4, draw rations.", "turn >= 4"),
        ("Tide Phase (Game-Turn 6 and after)", "", "turn >= 6"),
        ("Tide Phase (Game-Turns 2, 6, and 10)", "", "turn is 2, 6, 10"),
        ("Tide Phase (Game-Turns 3 through 14)", "", "turn is 3 to 14"),
        ("Tide Phase (through Game-Turn 4)", "", "turn <= 4"),
        ("Tide Phase (from Turn 7 on; not in Mud weather)", "", "turn >= 7 and weather is not mud"),
        ("Tide Phase (after Turn 4)", "", "turn > 4"),
        ("Levies", "Roll. There are no levies on turn 1 of any scenario.", "turn is not 1"),
        ("Levies", "Roll. There are no guns on turn 1.", None),
        ("Levies", "Count them. This is not checked on the May 1805 turn (turn 1).", "turn is not 1"),
        ("Supply Phase (even turns only)", "", "turn is even"),
        ("Raid Phase (Clear Weather only)", "", "weather is good"),
        ("Raid Phase", "Ride out. This phase occurs only in Clear weather.", "weather is good"),
        ("Raid Phase", "Skip this phase during Heavy Snow.", "weather is not heavy snow"),
        ("Raid Phase", "Ride out. Guns stay at home (not in Mud).", None),
        ("Supply Phase", "On Turn 1, Blue eats first. Later, Red does.", None),
        ("Supply Phase", "Draw two cards. Guns get none (except on Turn 1).", None),
        ("Supply Phase", "Except on Turn 1, when he draws five, a player draws two cards.", None),
    ],
)
def test_only_a_condition_on_the_whole_step_is_taken(title, text, when):
    assert condition(title, text) == when


@pytest.mark.parametrize(
    ("printed", "titles"),
    [
        ("A turn has a Move Phase followed by a Fire Phase.", ["Move Phase", "Fire Phase"]),
        (
            "Play these phases: first the Supply Phase, then the Movement Phase, and finally the Fire Phase.",
            THREE,
        ),
        (
            "Weather, Supply, Movement and fire, Recovery.",
            ["Weather", "Supply", "Movement and fire", "Recovery"],
        ),
    ],
)
def test_phases_named_in_a_sentence(imported, printed, titles):
    assert shape(outline_of(imported(f"# 4.0 Sequence of Play\n\n{printed}{CHAPTERS}")).steps) == titles


@pytest.mark.parametrize(
    "printed",
    [
        "Each turn consists of these steps:\n\nSTEP 1: Blue sets sail.\n\nSTEP 2: Red sets sail.",
        "On your turn, do the following in order:\n\n1. **Blue sails.** Once.\n2. **Red sails.** Once.",
    ],
)
def test_a_list_is_found_by_the_sentence_that_leads_into_it(imported, printed):
    first, second = outline_of(imported(f"# 4.0 Basics\n\n{printed}{CHAPTERS}")).steps
    assert "Blue" in first.title and "Red" in second.title


@pytest.mark.parametrize(
    "words", ["The Red Player repeats Phases 1 through 2.", "Same as the Blue Player Turn."]
)
def test_the_second_sides_turn_takes_the_phases_of_the_first(imported, words):
    lines = [
        "A. Blue Player Turn",
        "1. Move Phase",
        "2. Fire Phase",
        "B. Red Player Turn",
        words,
        "C. End Phase",
    ]
    steps = outline_of(imported("4.0 SEQUENCE OF PLAY\n\n" + "\n\n".join(lines), "rules.txt")).steps
    assert shape(steps)[1] == ("Red Player Turn", ["Move Phase", "Fire Phase"])


def test_player_turns_go_by_the_name_of_the_side_that_starts(imported, play):
    book = (
        "# 4.0 Turn Sequence\n\nThe Blue player goes first. Each player turn has the phases below.\n\n"
        "## 4.1 Move Phase\n\nWalk.\n\n## 4.2 Fire Phase\n\nShoot."
    )
    assert [each.state["side"] for each in play(Walk.start(imported(book)))] == [
        *["Blue"] * 2,
        *["Second player"] * 2,
    ]


@pytest.mark.parametrize(("rule", "times"), [("A unit starves after a whole player turn.", 2), ("Eat.", 1)])
def test_bare_phases_are_each_sides_only_in_a_book_with_player_turns(imported, play, rule, times):
    book = f"# 1.0 Phases\n\n1. Movement\n2. Combat\n3. Late Movement\n\n# 2.0 Supply\n\n{rule}"
    titles = [each.path[-1] for each in play(Walk.start(imported(book)))]
    assert titles == ["Movement", "Combat", "Late Movement"] * times


def test_two_passes_end_the_impulses_also_in_the_players_own_copy(imported, play):
    game = imported(
        "# Sequence of Play\n\n## 1. Action Phase\n\n### Raid Impulse (5.0)\n\nRide.\n\n### Pass (6.0)\n\n"
        "After two consecutive passes, go on.\n\n## 2. End Phase\n\nRest."
    )
    for _ in range(2):
        seen = play(Walk.start(game), "pass", "raid", "pass", "pass")
        assert (sum(bool(each.choices) for each in seen), seen[-1].path) == (4, ("End Phase",))
        write_own(game)


def test_a_condition_that_is_not_understood_is_asked(imported):
    book = "# 4.0 Sequence of Play\n\nA. Harvest Phase (Autumn turns only)\n\nB. Fire Phase (see 7.0)"
    walk = Walk.start(imported(book))
    asked = walk.next()
    assert (asked.text, asked.choices) == ("(Autumn turns only)", ("Harvest Phase", "Not this turn"))
    assert walk.choose("no").path == ("Fire Phase",)
    walk.back()
    assert (walk.choose("yes").path, walk.next().path) == (("Harvest Phase",), ("Fire Phase",))
