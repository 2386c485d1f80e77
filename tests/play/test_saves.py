import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.play.saves import list_saves
from assistant.play.walk import Walk, switch_layer
from rules_index.errors import UmpireError
from rules_index.library import Library, Upload

FIRST_FORMAT = {
    "format": 1,
    "name": "Old",
    "saved": "2026-01-01T00:00:00Z",
    "state": {"turn": 3, "trail": [{"step": "upkeep", "index": 3}, {"step": "upkeep/mend", "index": 1}]},
}
WRITER = """
from assistant.play.walk import Walk
from rules_index.library import Library
walk = Walk.open(Library().open("Alder Ford"))
while True:
    walk.note("again")
    print(flush=True)
"""


def notes(walk):
    return [entry.text for entry in walk.log() if entry.kind == "note"]


def test_starting_again_keeps_the_earlier_game(walk, ford):
    walk.jump(turn=4)
    Walk.start(ford, "../Second")
    assert {(each.name, each.turn, each.current) for each in list_saves(ford)} == {
        ("Game 1", 4, False),
        ("../Second", 1, True),
    }
    with pytest.raises(UmpireError, match="already"):
        Walk.start(ford, "game 1")
    Walk.open(ford, "game 1")
    assert Walk.open(ford).position().turn == 4


def test_each_save_remembers_its_optional_rules():
    game = Library().open("kessel")
    Walk.start(game, "With", {"19.4": True})
    Walk.start(game, "Without", {"19.4": False})
    switch_layer(game, "19.5", True)
    assert {each.name: each.rules for each in list_saves(game)} == {"With": ("19.4",), "Without": ("19.5",)}
    Walk.open(game, "With")
    assert [game.rulebook().by_id[case].in_play for case in ("19.4", "19.5")] == [True, False]


@pytest.mark.parametrize(
    ("old", "new", "lands"),
    [
        ("Gallop,", "Galloping,", "Galloping"),
        ("title: March", "title: Advance", "Gallop"),
        ("          - {title: Gallop, when: weather is good}\n", "", "Retreats"),
        ("when: weather is good", "when: weather is rain", "Retreats"),
        ("  - title: Upkeep", "  - Dusk\n  - title: Upkeep", "Gallop"),
    ],
)
def test_a_save_opens_at_the_nearest_step_of_a_changed_procedure(
    walk, ford, write_procedure, old, new, lands
):
    walk.choose("Red")
    walk.jump("gallop")
    write_procedure(write_procedure.text.replace(old, new))
    reopened = Walk.open(ford)
    position = reopened.position()
    assert (position.path[-1], position.state["side"]) == (lands, "Red")
    assert "procedure has changed" in position.notices[0]
    reopened.next()
    assert reopened.position().notices == ()


def test_a_save_says_when_the_rules_have_changed(walk, ford):
    Library().add([Upload("more.txt", b"Errata\n\n[2.2] (addition) Nor may wagons.\n")], "Alder Ford")
    assert "rules have changed" in Walk.open(ford).position().notices[0]


def test_the_first_format_opens(walk, ford):
    (ford.folder / "saves" / "old.json").write_text(json.dumps(FIRST_FORMAT), encoding="utf-8")
    position = Walk.open(ford, "old").position()
    assert (position.turn, position.path) == (3, ("Upkeep", "Mend"))


@pytest.mark.parametrize(("content", "code"), [(b'{"format": 2}', "newer-save"), (b'{"form', "damaged-save")])
def test_a_save_that_cannot_be_read_is_refused_untouched(walk, ford, content, code):
    file = ford.folder / "saves" / "game-1.json"
    file.write_bytes(content)
    with pytest.raises(UmpireError) as raised:
        walk.next()
    assert raised.value.code == code
    assert Walk.start(ford).name == "Game 2"
    assert file.read_bytes() == content
    assert [bool(each.problem) for each in list_saves(ford)] == [False, True]


def test_writers_at_once_all_land(walk):
    def write(number):
        Walk.open(Library().open("Alder Ford")).note(str(number))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(8)))
    assert sorted(notes(walk)) == list("01234567")


def test_a_move_from_a_stale_screen_is_not_made_and_says_so(walk, ford):
    walk.jump("move")
    Walk.open(ford).next()
    position = walk.next()
    assert position.path[-1] == "Gallop"
    assert "moved on elsewhere" in position.notices[0]
    assert walk.next().path[-1] == "Retreats"


def test_a_writer_killed_at_any_point_loses_nothing_that_it_reported(walk, ford):
    chance = random.Random(3)
    reported = 0
    for _ in range(3):
        with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
            assert writer.stdout.readline()
            time.sleep(chance.random() / 20)
            writer.kill()
            reported += 1 + len(writer.stdout.readlines())
        assert len(notes(Walk.open(ford))) >= reported
    walk.note("after")
    assert not list((ford.folder / "saves").glob("*.partial"))
