"""`umpire judge`: finding a server, the exam that ships, and what is stored."""

import io
import zipfile

import pytest

from assistant.api import Umpire
from assistant.judge import setting_up
from assistant.judge.exam_questions import find_exam
from assistant.judge.servers import find_context
from assistant.judge.setting_up import server_url
from assistant.judge.stored import read_setup
from assistant.reason.endpoint import Endpoint
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.search.entries import to_entries
from rules_index.search.windows import text_of
from tests.chat_server import appoint, chat_server, choosing, examinee


@pytest.fixture
def excused(home, server, monkeypatch):
    """Every model passes without being asked."""
    appoint(home, server)
    passed = read_setup(home).exam
    setting_up.forget(home)
    monkeypatch.setattr(setting_up, "give_exam", lambda *_: passed)


def test_every_exam_question_is_answered_in_the_game_as_it_stands():
    game, questions = find_exam()
    texts = [text_of(each, range(len(each.lines))) for each in to_entries(Library().open(game).rulebook())]
    assert len(questions) >= 200
    assert [q.question for q in questions if q.evidence and not q.answered_by("\n".join(texts))] == []


def test_no_port_is_looked_at_until_the_player_asks(cli, server, usual_ports, monkeypatch):
    usual_ports[server.server_port] = "a test"
    monkeypatch.setenv("UMPIRE_LLM_KEY", "hush")
    assert "No judge is set up" in cli("judge").out
    assert not server.gets
    assert cli.json("judge", "find") == [{"url": server.url, "model": "tiny"}]
    assert server.gets[0]["headers"]["Authorization"] is None
    server.pages["/v1/models"] = ["some other program"]
    assert "No model is running" in cli("judge", "find").out


def test_a_capable_model_passes_and_becomes_the_judge(cli, server, ford, home):
    server.answer = examinee
    server.pages["/props"] = {"default_generation_settings": {"n_ctx": 32768}}
    result = cli("judge", "server", f"127.0.0.1:{server.server_port}", "--questions", 40)
    assert "on this machine" in result.err
    assert all(
        said in result.out for said in ("tiny passed its exam", "Umpire alone", "s a question", "32,768")
    )
    assert not any("Alder" in str(each["messages"]) for each in server.requests)
    status = cli.json("judge")
    assert status == Umpire(home).judge().status()
    exam = status["judge"]["exam"]
    assert (exam["asked"], exam["judged"]["first"] > exam["stock"]["first"] + 0.1) == (40, True)
    server.answer = choosing("Artillery")
    assert cli.json("ask", "may guns enter a marsh?")["judged"]["outcome"] == "chose"


def test_a_model_that_fails_does_no_harm(cli, server, ford, home):
    server.answer = choosing()
    failed = cli.json("judge", "server", server.url)["judge"]["exam"]
    assert (failed["passed"], failed["stopped_early"]) == (False, True)
    server.requests.clear()
    assert cli.json("ask", "may artillery enter a swamp?")["judged"] is None
    assert not server.requests
    with chat_server() as better:
        appoint(home, better)
        assert "is still your judge" in cli("judge", "server", server.url).out
        assert read_setup(home).url == better.url


def test_a_key_goes_to_the_keyring_and_nowhere_else(cli, server, ford, home, keys, excused, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("hush-1234\n"))
    result = cli("judge", "server", server.url, "--key", "--json")
    cli.json("ask", "may artillery enter a swamp?")
    assert [each["key"] for each in server.requests] == ["Bearer hush-1234"] * 2
    assert list(keys.values()) == ["hush-1234"]
    assert "hush" not in result.out + result.err
    assert not any(b"hush" in path.read_bytes() for path in home.rglob("*") if path.is_file())
    cli.json("judge", "forget")
    assert (keys, cli.json("judge")) == ({}, {"judge": None})


def test_a_refused_key_changes_nothing(server, home, keys, excused):
    judge = Umpire(home).judge()
    before = judge.server(server.url, key="good")["judge"]
    server.replies.append(401)
    with pytest.raises(UmpireError, match="Cannot use tiny: the server refused the key"):
        judge.server(server.url, key="bad")
    assert (judge.status()["judge"], list(keys.values())) == (before, ["good"])


def test_a_backup_neither_carries_the_judge_nor_brings_one(cli, server, ford, home, tmp_path):
    appoint(home, server)
    cli.json("backup", file := tmp_path / "backup.zip")
    with zipfile.ZipFile(file, "a") as archive:
        assert not any("judge" in name for name in archive.namelist())
        archive.write(home / ".judge.json", ".judge.json")
    cli.json("judge", "forget")
    assert cli("restore", file).code == 1
    assert read_setup(home) is None


def test_a_local_server_that_forwards_is_said_to_leave_the_machine(cli, server, ford, excused):
    server.pages["/api/tags"] = {
        "models": [{"name": "tiny:latest", "remote_host": "https://far.example:443"}]
    }
    assert "far.example by way of 127.0.0.1" in cli("judge", "server", server.url).err
    server.answer = choosing("Artillery")
    assert cli.json("ask", "may artillery enter a swamp?")["judged"]["left_machine"]


def test_a_server_with_several_models_asks_which(cli, server):
    server.pages["/v1/models"]["data"].append({"id": "large"})
    result = cli("judge", "server", server.url)
    assert (result.code, "It has tiny, large" in result.err) == (1, True)


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("/props", {"default_generation_settings": {"n_ctx": 4096}}),
        (
            "/api/ps",
            {"models": [{"name": "big", "context_length": 9}, {"name": "tiny", "context_length": 4096}]},
        ),
        (
            "/api/v0/models",
            {"data": [{"id": "tiny", "max_context_length": 9, "loaded_context_length": 4096}]},
        ),
        ("/v1/models", {"data": [{"id": "tiny", "max_model_len": 4096}]}),
    ],
)
def test_each_kind_of_server_is_asked_for_its_context(server, path, page):
    assert find_context(Endpoint(server.url, "tiny"), "") is None
    server.pages[path] = page
    assert find_context(Endpoint(server.url, "tiny"), "")[1] == 4096


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:11434", "http://localhost:11434/v1"),
        ("api.example", "https://api.example/v1"),
        ("https://api.example/openai/v1/chat/completions/", "https://api.example/openai/v1"),
        *(
            (bad, None)
            for bad in ("", "ftp://a", "a:b", "http://[", "https://me:pw@a/v1", "https://a/v1?key=k")
        ),
    ],
)
def test_an_address_is_completed_or_refused(typed, url):
    if url:
        assert server_url(typed) == url
    else:
        with pytest.raises(UmpireError, match="address"):
            server_url(typed)
