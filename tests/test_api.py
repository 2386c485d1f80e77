import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from assistant.api import Umpire, UmpireError


def test_the_api_gives_what_the_commands_print(cli, ford_files, home):
    umpire, game = Umpire(home), "Alder Ford"
    assert umpire.add(ford_files.rules, ford_files.errata, game=game)[0]["cases"] == 8
    assert umpire.games() == cli.json("games")
    for result, command in [
        (umpire.layers(game=game), ["layers"]),
        (umpire.show("3.1", game=game), ["show", "3.1"]),
        (umpire.cases(game=game), ["cases"]),
        (umpire.ask("can guns enter a swamp?", game=game), ["ask", "can guns enter a swamp?"]),
        (umpire.conflict("2.1", "2.3", game=game), ["conflict", "2.1", "2.3"]),
        (umpire.conflicts(game=game), ["conflicts"]),
        (umpire.check(game=game), ["check"]),
        (umpire.walk_outline(game=game), ["walk", "outline"]),
    ]:
        assert result == cli.json(*command, "--game", game)


def test_the_api_changes_layers_and_notes(cli, ford, home):
    umpire, game = Umpire(home), {"game": "alder"}
    assert umpire.switch_layers("errata", on=False, **game) == cli.json("layers")
    assert "three hexes" in umpire.cite("3.1", **game)
    assert umpire.order_layers("rules", "errata", **game)[0]["id"] == "rules.txt"
    ruling = umpire.add_house_rule("2.2", "Both hold.", beside="3.2", **game)
    assert umpire.conflict("2.2", "3.2", **game)["verdict"] == "no_conflict"
    umpire.remove_note(ruling["id"], **game)
    umpire.add_house_rule("3.2", "Horse guns are cavalry.", over="2.2", **game)
    assert umpire.conflict("2.2", "3.2", **game)["winner"] == 1
    umpire.add_note("2.1", "Mind the mill.", **game), umpire.add_bookmark("2.3", **game)
    assert [note["kind"] for note in umpire.notes(**game)] == ["house", "note", "bookmark"]


def test_the_api_looks_things_up_and_exports(ford, home, tmp_path):
    umpire, game = Umpire(home), {"game": "alder"}
    assert umpire.complete("pont", **game) == ["Pontoons"]
    assert umpire.original("2.1", **game) == {"file": str(ford.original("rules.txt")), "page": None}
    assert umpire.export(tmp_path / "out.md", **game)["format"] == "markdown"
    assert umpire.tables(**game) == []
    assert umpire.terms(game="sarne")[0]["meaning"]


def test_the_api_walks_as_the_commands_do(cli, ford, home):
    walk = Umpire(home).walk(game="alder")
    first = walk.start("Sunday")
    assert walk.next(at=first["stamp"])["path"] == walk.next(at=first["stamp"])["path"] == ["Movement Phase"]
    assert walk.set(weather="rain", turn=3)["state"]["weather"] == "rain"
    assert (walk.undo()["turn"], walk.redo()["turn"]) == (1, 3)
    assert walk.jump("combat")["path"] == ["Combat Phase"]
    pinned = walk.pin("Count the guns.")["reminders"][0]
    assert pinned not in walk.dismiss(pinned["id"])["reminders"]
    walk.note("Tea."), walk.start("Monday"), walk.resume("sun")
    for name in ("status", "outline", "reminders", "log", "rules", "saves", "edit"):
        assert getattr(walk, name)() == cli.json("walk", name)


@pytest.mark.parametrize("options", [{"rolled": "five"}, {"colour": "red"}])
def test_the_api_refuses_a_roll_that_it_does_not_understand(ford, options):
    with pytest.raises(UmpireError) as caught:
        Umpire().roll("2d6", game="alder", **options)
    assert caught.value.code == "bad-roll"


def test_the_api_raises_errors_with_the_commands_codes():
    with pytest.raises(UmpireError) as caught:
        Umpire().show("1.1", game="no such game")
    assert caught.value.code == "unknown-game"
    assert "`umpire games`" in caught.value.message


async def test_an_assistant_reads_the_library_over_mcp(ford, home, contents):
    before, game = contents(home), {"game": "alder"}
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "assistant", "mcp"], env=dict(os.environ)
    )
    async with Client(server) as client:

        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {
            "games",
            "ask",
            "search",
            "show",
            "conflict",
            "sequence_of_play",
        }
        assert all(tool.annotations.read_only_hint for tool in tools)
        assert "alder-ford" in [each["game"] for each in (await call("games"))["games"]]
        assert (await call("ask", question="artillery in a swamp", **game))["passages"][0]["case"] == "2.2"
        assert len((await call("search", question="cross a river", limit=2, **game))["passages"]) == 2
        assert "two hexes" in (await call("show", case="3.1", **game))["text"]
        assert (await call("conflict", first="2.1", second="2.3", **game))["winner"] == 1
        assert len((await call("sequence_of_play", **game))["steps"]) == 3
        failed = await client.call_tool("show", {"case": "9.9", **game})
        assert failed.is_error
        assert "no case “9.9”" in failed.content[0].text
    assert contents(home) == before
