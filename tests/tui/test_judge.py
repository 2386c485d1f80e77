"""The judge, from the keyboard."""

import threading

from assistant.judge import servers
from assistant.judge.stored import read_setup
from tests.chat_server import appoint, chat_server, choosing


async def test_the_offline_answer_comes_at_once_and_the_choice_replaces_it(sit, game, home):
    release = threading.Event()
    with chat_server() as server:
        server.answer = lambda request: release.wait(60) and choosing("Dragoons may swim")(request)
        appoint(home, server)
        async with sit(game, size=(100, 50)) as player:
            await player.say("who can get over a river?")
            await player.sees("This may change: tiny is reading", "Movement ›")
            release.set()
            await player.sees("Chosen by tiny", "✓ Answer", "Dragoons may swim")
            assert "is reading" not in player.screen


async def test_a_model_is_found_examined_and_marked_from_the_menu(sit, game, home, monkeypatch):
    with chat_server() as server:
        monkeypatch.setattr(servers, "USUAL_PORTS", {server.server_port: "a test"})
        server.answer = choosing()
        async with sit(game) as player:
            await player.menu("The judge")
            for shown in ("No judge is set up", "Look for Ollama", "tiny, at", "How long", "stops early"):
                await player.sees(shown)
                await player.press("enter")
            await player.sees("tiny did not beat Umpire's own ranking")
    assert not read_setup(home).passed
