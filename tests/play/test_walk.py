import pytest

from assistant.play.walk import Walk
from rules_index.errors import UmpireError
from rules_index.library import Library, Upload


def titles(positions):
    return [position.path[-1] for position in positions]


def texts(position):
    return [reminder.text for reminder in position.reminders]


def test_sides_alternate_from_the_leader_until_two_passes_in_a_row(walk, play):
    seen = play(walk, "red", "pass", "march", "pass", "pass")
    assert [each.state["side"] for each in seen if each.path == ("Impulses",)] == [
        "Red",
        "Blue",
        "Red",
        "Blue",
    ]
    assert titles(seen)[-2:] == ["Feed", "Mend"]
    assert "Supply Phase" not in titles(seen)
    assert "Supply Phase" in titles(play(walk, "red", "pass", "pass"))


def test_peeking_saves_nothing(walk):
    here = walk.jump("move")
    assert walk.peek().path[-1] == "Gallop"
    assert walk.position() == here


def test_next_waits_for_a_choice(walk):
    assert walk.next().path == ("Who leads?",)
    with pytest.raises(UmpireError, match="Blue; Red"):
        walk.choose("green")
    assert walk.choose("2").state["leader"] == "Red"


def test_setting_the_value_asked_for_answers_the_question(walk):
    assert walk.set({"leader": "red"}).state["side"] == "Red"


def test_a_step_ruled_out_is_left_and_shown_skipped_with_the_reason(walk):
    walk.jump("gallop")
    assert walk.set({"weather": "Rain"}).path[-1] == "Retreats"
    march = walk.outline().steps[2].steps[0]
    assert [(step.status, step.reason) for step in march.steps] == [
        ("done", ""),
        ("skipped", "only in good weather"),
        ("current", ""),
    ]
    with pytest.raises(UmpireError, match="only in good weather"):
        walk.jump("gallop")


def test_back_keeps_the_weather_and_undo_does_not(walk):
    walk.jump("move")
    walk.next()
    walk.next()
    walk.set({"weather": "rain"})
    back = walk.back()
    assert (back.path[-1], back.state["weather"]) == ("Move", "rain")
    assert walk.undo().state["weather"] == "good"
    assert walk.redo() == back


def test_duties_may_be_done_in_any_order(walk):
    walk.set({"date": "October 1805"})
    walk.jump("upkeep")
    walk.choose("pay")
    position = walk.next()
    assert [duty.status for duty in position.checklist] == ["current", "todo", "done"]
    assert walk.next().path[-1] == "Mend"
    assert walk.next().turn == 2


def test_a_sub_procedure_returns_to_where_it_was_entered(walk):
    before = walk.jump("retreats")
    assert walk.enter("battle").state["side"] == before.state["side"]
    walk.next()
    assert walk.next() == before
    walk.enter("battle")
    assert walk.leave() == before


@pytest.mark.parametrize(
    "values", [{"turn": "0"}, {"turn": "²"}, {"date": "1805-02-30"}, {"side": "x"}, {"x": "1"}]
)
def test_a_bad_value_changes_nothing(walk, values):
    before = walk.position()
    with pytest.raises(UmpireError):
        walk.set({"weather": "rain", **values})
    assert walk.position() == before


def test_amendments_house_rules_and_pins_come_up_at_their_step(walk, ford):
    ford.add_note("house", "Fords are free.", [ford.rulebook().by_id["2.1"]])
    assert texts(walk.jump("move")) == ["Fords are free."]
    assert texts(walk.pin("Check the bridge.")) == ["Check the bridge.", "Fords are free."]
    assert texts(walk.next()) == []
    (amendment,) = walk.next().reminders
    assert (amendment.kind, amendment.case, amendment.source.document) == ("amendment", "3.1", "errata.txt")
    assert walk.dismiss(amendment.id).reminders == ()
    assert walk.restore_reminders().reminders == (amendment,)


def test_a_ruling_that_names_the_phase_comes_up_there(ford):
    sheet = "Questions and Answers\n\nQ: May guns fire in the Supply Phase?\n\nA: No, never.\n"
    Library().add([Upload("faq.txt", sheet.encode())], "Alder Ford")
    walk = Walk.start(ford)
    (ruling,) = walk.position().reminders
    assert (ruling.text, ruling.question) == ("No, never.", "May guns fire in the Supply Phase?")
    assert walk.next().reminders == ()


def test_what_a_rule_starts_on_a_turn_or_date_is_announced_then(imported):
    walk = Walk.start(
        imported(
            "# 1.0 Sequence of Play\n\n1. Move Phase\n2. Fire Phase\n\n# 2.0 Levies\n\n"
            "Starting on Game-Turn Three, levies may attack. They turn 2 hexes. From May 1807,"
            " they may ride.\n"
        )
    )
    assert texts(walk.jump(turn=2)) == []
    assert texts(walk.jump(turn=3)) == ["Starting on Game-Turn Three, levies may attack."]
    assert texts(walk.next()) == []
    assert texts(walk.set({"date": "1807-05"})) == ["From May 1807, they may ride."]


def test_the_command_line_walks_and_keeps_a_log(cli, ford, write_procedure, tmp_path):
    write_procedure()
    assert cli("walk", "back").code == 1
    cli.json("walk", "start", "Tuesday")
    assert cli("walk", "set", "rain").code == 2
    assert "Roads are mud." in cli("walk", "set", "weather=rain").out
    assert cli.json("walk", "choose", "Blue")["choices"] == ["March", "Pass"]
    cli.json("walk", "note", "[b]the mill\x1b[31m fell")
    cli.json("roll", "2d6+1", "--rolled", "7")
    assert "skipped: only on turns 2 to 3" in cli("walk", "outline").out
    cli("walk", "log", "--output", tmp_path / "log.txt")
    log = (tmp_path / "log.txt").read_text(encoding="utf-8")
    assert all(line in log for line in ("Who leads? Blue", "[b]the mill", "7 (own dice) +1 = 8"))
    assert "\x1b" not in log
    assert cli("walk", "log", "--output", tmp_path / "log.txt").code == 1
