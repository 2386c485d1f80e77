"""What the pages show and change, without a browser."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from types import SimpleNamespace
from typing import get_args

from msgspec.structs import replace
from PIL import Image
from starlette.datastructures import QueryParams

from assistant.session import GameSession
from assistant.session.conversation import Conversation
from assistant.views import actions
from assistant.web.games import OpenGame
from assistant.web.targets import target_of
from assistant.web.visit import Page, Visit
from rules_index.library import Library
from rules_index.library.feedback import read_feedback
from rules_index.model.source import Source
from rules_index.notices import Notice
from rules_index.printed.highlight import STRONG
from tests.chat_server import appoint, chat_server, choosing
from tests.read.press import drawn, pour


def version(page):
    return re.search(r'data-version="([^"]+)"', page)[1]


def test_each_phone_has_its_own_conversation_and_can_show_an_answer(ford, serve, join):
    url = serve().url
    anna, ben = join(url), join(url)
    first = anna.ask("how far does cavalry move?")
    assert "Read as" not in ben.ask("and in mud?")
    assert "Read as" in anna.ask("and in mud?")
    assert "how far does cavalry" not in ben.read("table")
    anna.change(anna.target(first, "Show to the table"))
    assert "six hexes" in ben.read(ben.target(ben.read("rules"), "Shown to the table"))
    assert "Shown to the table" not in anna.read("rules")


def test_a_later_form_of_an_answer_takes_its_place(ford, serve, join, monkeypatch):
    later = (Notice("judged", "A second opinion."),)
    monkeypatch.setattr(Conversation, "revisions", lambda _, answer: iter([replace(answer, notices=later)]))
    phone = join(serve().url)
    address = phone.change("ask", q="can artillery enter a swamp?")["go"]
    if "A second opinion." not in (page := phone.read(address)):
        assert phone.read(f"changes?since={version(page)}") != version(page)
    assert "A second opinion." in phone.read(address)


def test_the_judges_choice_reaches_the_phone(ford, home, serve, join):
    with chat_server() as server:
        server.answer = choosing("In mud")
        appoint(home, server)
        phone = join(serve().url)
        address = phone.change("ask", q="can cavalry cross a river or a swamp?")["go"]
        for _ in range(3):
            if "Chosen by tiny" not in (page := phone.read(address)):
                phone.read(f"changes?since={version(page)}")
        page = phone.read(address)
        assert "In mud, cavalry moves only four hexes" in page
        assert "Chosen by tiny" in page


def test_two_players_who_tap_next_together_advance_one_step(ford, serve, join, cli):
    cli.json("walk", "start")
    url = serve().url
    phones = [join(url), join(url)]
    buttons = [phone.target(phone.read("turn"), "Next ▶") for phone in phones]
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(lambda phone, button: phone.change(button), phones, buttons))
    assert cli.json("walk", "status")["path"] == ["Movement Phase"]
    assert sorted("moved on" in each["say"] for each in outcomes) == [False, True]


def test_a_step_and_a_roll_made_elsewhere_reach_the_phone(ford, serve, join, cli):
    cli.json("walk", "start")
    phone = join(serve().url)
    before = version(phone.read("turn"))
    cli.json("walk", "next")
    rolled = cli.json("roll", "2d6")
    assert phone.read(f"changes?since={before}") != before
    page = phone.read("rules")
    assert "<b>Movement Phase</b>" in page
    assert f"Rolled:</b> {rolled['summary']}" in page


def test_killing_the_server_loses_no_move_that_it_confirmed(ford, join, cli):
    cli.json("walk", "start")
    command = [sys.executable, "-m", "assistant", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            phone = join(json.loads(process.stdout.readline())["url"])
            for _ in range(2):
                phone.change(phone.target(phone.read("turn"), "Next ▶"))
        finally:
            process.kill()
    assert cli.json("walk", "status")["path"] == ["Combat Phase"]


def test_a_house_ruling_settles_a_conflict_and_cannot_be_deleted_here(ford, serve, join, cli):
    phone = join(serve().url)
    form = phone.target(phone.ask("2.2 vs 3.2"), "Record a house ruling")
    assert "3.2 Cavalry prevails" in phone.read(form)
    assert "Horse guns ride along." in phone.read(
        phone.change(form, winner="1", text="Horse guns ride along.")["go"]
    )
    assert cli.json("conflict", "2.2", "3.2")["winner"] == 1
    assert "data-post" not in phone.read("notes")


def test_a_layer_is_switched_for_everyone(ford, serve, join, cli):
    phone = join(serve().url)
    amended = phone.read("case/3.1")
    assert re.search("<del[^>]*>three", amended)
    assert "<del" not in phone.read(phone.target(amended, "As printed"))
    phone.change("layers", layer="errata.txt")
    assert "three hexes" in cli.json("show", "3.1")["text"]


def test_an_answer_leads_to_its_printed_page_with_the_quote_highlighted(cli, serve, join, tmp_path):
    def printed(canvas):
        pour(canvas, "<b>1.1 Locks.</b> A barge pays one coin at each lock. It then stops.", 50, 100, 220)
        pour(canvas, "<b>1.2 Weirs.</b> No barge may pass a weir in a flood.", 50, 400, 220)

    def picture(page):
        return Image.open(
            BytesIO(phone.get(re.search(r'<img src="([^"]+)"', page)[1].replace("&amp;", "&")).content)
        )

    (path := tmp_path / "rules.pdf").write_bytes(drawn(printed))
    cli.json("add", path, "--game", "Millrace")
    phone = join(serve("millrace").url)
    page = phone.read(
        phone.target(phone.ask("how many coins does a barge pay at a lock?"), "rules.pdf, p. 1")
    )
    words, whole = picture(page), picture(phone.read(phone.target(page, "Whole page")))
    assert words.height < whole.height / 2
    assert STRONG in {colour for _, colour in words.getcolors(words.width * words.height)}


def test_bad_input_is_explained(ford, serve, join):
    phone = join(serve().url)
    for method, path, status, said in [
        ("GET", "case/99.9", 404, "99.9"),
        ("GET", "answer/0?q=rivers", 404, "Ask it now"),
        ("GET", "page?document=rules.txt&page=1", 400, "printed page"),
        ("GET", "page?document=rules.txt&page=nan", 400, "not a number"),
        ("GET", "log", 400, "Start one under Turn."),
        ("POST", "chart/2d6?rolled=2.5", 400, "not a whole number"),
        ("POST", "note?case=2.1", 400, ""),
        ("POST", "do/0", 400, "out of date"),
    ]:
        response = phone.request(method, f"{phone.game}/{path}")
        assert (response.status_code, said in response.text) == (status, True), path
        assert "`umpire" not in response.text


def test_a_player_can_say_which_passage_it_was(ford, serve, join):
    phone = join(serve().url)
    assert (
        "Noted"
        in phone.change(phone.target(phone.ask("what about rivers and depots?"), "This was it"))["say"]
    )
    assert [each.right for each in read_feedback(ford)] == [True]


def test_a_track_is_started_and_raised_even_after_another_has_moved_on(ford, serve, join, cli):
    cli.json("walk", "start")
    phone = join(serve().url)
    phone.change("state", value="Supply = 7")
    raise_it = phone.target(phone.read("turn"), "+")
    cli.json("walk", "next")
    phone.change(raise_it)
    assert cli.json("walk", "status")["tracks"]["Supply"] == 8


def test_each_action_of_the_views_is_either_carried_out_or_left_to_the_computer(ford):
    visit = Visit(OpenGame(GameSession(Library(), ford)), "", QueryParams())
    page = Page("", "", (), other_text="/printed")
    source = Source("rules.pdf", "rules", 1)
    examples = {"source": source, "term": SimpleNamespace(term="MP")}
    offered = {
        f"Command {name}": actions.Command(name) for name in get_args(actions.Command.__annotations__["name"])
    }
    for kind in actions.Action.__subclasses__():
        if kind.__module__ == actions.__name__ and kind is not actions.Command:
            offered[kind.__name__] = kind(*(examples.get(name, "x") for name in kind.__struct_fields__))
    left_out = {name for name, action in offered.items() if not target_of(visit, page, action)}
    assert left_out == {"DecideMerge", "RemoveNote", "RemoveFeedback", "Command procedure"}
