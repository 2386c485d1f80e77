import threading

import pytest

from assistant.play.walk import Walk
from assistant.tui.shown import ShownGame
from rules_index.errors import UmpireError


async def test_a_turn_is_walked_by_keyboard_with_a_question_on_the_way(sit, game):
    async with sit(game) as player:
        await player.menu("Start a new game")
        await player.sees("[ ] ", "Damp Powder")
        await player.press("tab", "tab", "enter")
        await player.sees("[✓] ")
        await player.press("tab", "enter")
        await player.sees("Each side writes its orders.", "Ctrl+N Next")
        assert all(Walk.open(game).switches.values())
        await player.press("ctrl+n")
        await player.sees("✓ Orders", "▶ March", "Crown")
        await player.say("may dragoons swim?")
        await player.sees("must then stop", "Turn 1 · Crown", "March")
        await player.press("ctrl+n")
        await player.sees("Fire / Charge")
        await player.press("ctrl+n")
        await player.sees("Enter Choose")
        await player.press("down", "enter")
        await player.sees("Turn 1 · Parliament")
        await player.press("ctrl+b")
        await player.sees("Fire / Charge")


async def test_a_turn_is_walked_by_mouse_and_resumed_in_the_next_run(sit, game, library):
    async with sit(game, (130, 40)) as player:
        await player.click("Start a game")
        await player.sees("Damp Powder")
        await player.click("Start ")
        await player.click("Next ▶")
        await player.sees("▶ March", "Reminders")
        await player.click("dismiss")
        await player.sees_no("Reminders")
        await player.until(lambda: library.last_game == game.slug)
    async with sit(size=(130, 40)) as player:
        await player.sees("Ashby Ford", "▶ March", "only on turns 2 to 6")


async def test_real_dice_are_read_off_the_steps_table_and_logged(sit, game):
    walk = Walk.start(game)
    walk.next(), walk.next(), walk.choose("Fire")
    async with sit(game) as player:
        await player.press("ctrl+d")
        await player.click("[ ] +1")
        await player.press("shift+tab", "shift+tab")
        await player.say("five")
        await player.sees("takes a whole number")
        await player.press("ctrl+u")
        await player.say("5")
        await player.sees("▶ 6 or more")
        await player.press("escape")
        await player.say("2d6+1")
        await player.until(lambda: sum(entry.kind == "roll" for entry in walk.log()) == 2)
        await player.menu("Log")
        await player.sees("Save as a file", "Target routs")


async def test_the_weather_is_set_and_another_saved_game_resumed(sit, game):
    Walk.start(game, "Sunday").next()
    Walk.start(game, "Monday")
    async with sit(game) as player:
        await player.click("Turn 1")
        await player.sees("What has changed?")
        await player.say("weath")
        await player.click("Rain")
        await player.sees("Turn 1 · Rain")
        await player.menu("Saved games")
        await player.click("Sunday")
        await player.until(lambda: Walk.open(game).name == "Sunday")
        await player.press("escape")
        await player.sees("Crown · March")


@pytest.mark.parametrize(
    ("fault", "shown"), [(None, "Crown · March"), (UmpireError("disk", "No room."), "No room.")]
)
async def test_a_change_outlives_the_dialog_that_asked_for_it(sit, game, monkeypatch, fault, shown):
    Walk.start(game, "Sunday").next()
    Walk.start(game, "Monday")
    begun, closed, change = threading.Event(), threading.Event(), ShownGame.change

    def slowly(shown_game, make):
        begun.set()
        closed.wait()
        if fault:
            raise fault
        change(shown_game, make)

    async with sit(game) as player:
        await player.menu("Saved games")
        monkeypatch.setattr(ShownGame, "change", slowly)
        await player.click("Sunday")
        await player.until(begun.is_set)
        await player.press("escape")
        await player.sees_no("Sunday")
        closed.set()
        await player.sees(shown)


async def test_after_a_move_elsewhere_a_note_is_kept_and_a_step_is_not_taken(sit, game, monkeypatch):
    monkeypatch.setattr("assistant.tui.background.WATCH_SECONDS", 3600)
    walk = Walk.start(game)
    async with sit(game) as player:
        await player.sees("Orders")
        walk.next()
        await player.press("ctrl+n")
        await player.sees("moved on elsewhere", "March")
        await player.menu("Write in the log")
        await player.sees("What happened?")
        walk.next()
        await player.say("Broke for tea")
        await player.until(lambda: walk.log()[-1].text == "Broke for tea")


async def test_a_slip_in_the_procedure_stops_only_the_walkthrough(sit, game):
    (game.folder / "procedure.yaml").write_text("format: 1\nstepz: []\n", encoding="utf-8")
    async with sit(game) as player:
        await player.press("f5")
        await player.sees("line 2")
        await player.say("2.2")
        await player.sees("Only horse may charge")
