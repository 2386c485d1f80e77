from assistant.tui.commands import originals


async def test_the_outline_is_browsed_by_keyboard_and_marks_amended_cases(sit, game):
    async with sit(game, (120, 30)) as player:
        await player.press("f3")
        await player.sees("2.0 Combat")
        await player.sees("1.2 Δ Rivers")
        await player.press("down")
        await player.sees("[-two", "three", "Correction, merged")
        await player.press("down", "down", "right")
        await player.sees("▾ 2.0 Combat", "Sub-cases")
        await player.press("left")
        await player.sees("▸ 2.0 Combat")


async def test_references_lead_on_and_back_and_forward(sit, game):
    async with sit(game) as player:
        await player.say("1.3")
        await player.click("1.2 Rivers")
        await player.sees("at a ford or a bridge")
        await player.press("alt+left")
        await player.sees("must then stop")
        await player.press("alt+right")
        await player.sees("at a ford or a bridge")


async def test_a_term_gives_its_meaning_and_the_printed_text_is_a_click_away(sit, game):
    async with sit(game, (80, 40)) as player:
        await player.say("1.2")
        await player.click("As printed")
        await player.sees("costs two MP")
        await player.click("MP")
        await player.sees("Movement Points")


async def test_bookmark_citation_and_original(sit, game, monkeypatch):
    shown = []
    monkeypatch.setattr(originals, "show_original", lambda path, page: shown.append(path))
    async with sit(game) as player:
        await player.say("1.3")
        await player.sees("Bookmark")
        await player.press("ctrl+s", "ctrl+y", "ctrl+o")
        await player.sees("★ Marked")
        await player.until(lambda: shown == [game.original("rules.md")])
        assert player.app.clipboard.startswith("“Dragoons may swim")
        assert "Ashby Ford, 1.3" in player.app.clipboard
        await player.say("2.2")
        await player.menu("Bookmarks")
        await player.sees("Bookmark of")
        await player.press("enter")
        await player.sees("must then stop")


async def test_a_conflict_is_side_by_side_and_takes_a_house_ruling(sit, game):
    async with sit(game, (80, 30)) as player:
        await player.say("1.3 vs 2.1")
        await player.sees("Not settled")
        assert any("1.3 Dragoons" in line and "2.1 Volleys" in line for line in player.lines)
        await player.click("Record a house ruling")
        await player.sees("1.3 Dragoons prevails")
        await player.press("enter")
        await player.sees("How do you play 1.3")
        await player.say("Wet dragoons hold their fire")
        await player.sees("Recorded on")
        await player.press("f4")
        await player.sees("1.3 vs 2.1", "Wet dragoons hold their fire", "Prevails: 1.3")


async def test_a_house_rule_is_written_listed_and_deleted(sit, game):
    async with sit(game) as player:
        await player.say("2.2")
        await player.menu("Add a house rule")
        await player.sees("How do you play 2.2 Charges?")
        await player.say("Hedges count as [orchards]")
        await player.sees("House rule of", "Hedges count as [orchards]")
        await player.menu("House rules and notes")
        await player.click("delete")
        await player.sees("Delete it for good?")
        await player.click("Yes")
        await player.sees("There are none yet")
        assert not game.rulebook().notes


async def test_switching_a_layer_off_changes_the_open_case(sit, game):
    async with sit(game) as player:
        await player.say("1.2")
        await player.sees("three")
        await player.menu("Layers")
        await player.sees("[✓] Ashby Ford Errata")
        await player.press("down", "enter")
        await player.sees("[ ] Ashby Ford Errata")
        await player.press("escape")
        await player.sees("costs two MP")


async def test_resizing_keeps_the_answer_and_uses_the_room(sit, game):
    async with sit(game) as player:
        await player.say("may dragoons swim a river?")
        await player.sees("must then stop")
        await player.pilot.resize_terminal(200, 50)
        await player.sees("❯ may dragoons", "Bookmark")
        for size in ((20, 6), (3, 2), (80, 24)):
            await player.pilot.resize_terminal(*size)
        await player.sees("❯ may dragoons", "must then stop")
        assert "Bookmark" not in player.screen
