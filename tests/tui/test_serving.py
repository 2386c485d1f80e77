"""The TUI at a table with phones."""

import asyncio

import httpx2

from assistant.session import GameSession
from assistant.session.table import acting_as
from assistant.web import network
from assistant.web.qr import qr_lines


async def test_the_menu_serves_the_game_with_a_whole_code_on_the_screen(sit, game, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr(network, "USUAL_PORT", 0)
    async with sit(game) as player:
        await player.menu("Serve to the phones")
        await player.click("The phones on this network")
        await player.sees("Scan the code")
        url = player.app.game_screen.server.url
        await player.sees(*qr_lines(url))
        assert "Ashby Ford" in (await asyncio.to_thread(httpx2.get, url, trust_env=False, timeout=60)).text
        await player.click("Stop serving")
        await player.sees("no longer served")


async def test_what_another_player_rolls_or_shows_appears(sit, library, game):
    elsewhere = GameSession(library, game)
    async with sit(game) as player:
        with acting_as("a phone"):
            elsewhere.table.show("may dragoons swim?", elsewhere.ask("may dragoons swim?"))
            await player.sees("From the table: may dragoons swim?", "must then stop")
            await player.sees(f"Rolled at the table: {elsewhere.play.roll('2d6').summary}")
