"""What is sent to a chat server, what is not, and what is made of its replies."""

import json

import pytest

from assistant.reason.chat import Chat, ModelError, without_thinking
from assistant.reason.endpoint import Endpoint
from tests.chat_server import chat_server

HELLO = [("user", "hello")]
SCHEMA = {"type": "object"}


@pytest.fixture
def server():
    with chat_server() as started:
        yield started


@pytest.fixture
def other():
    with chat_server() as started:
        yield started


def chat(server, seconds=30):
    return Chat(Endpoint(server.url, "tiny", seconds))


def fault_of(call):
    with pytest.raises(ModelError) as raised:
        call()
    return raised.value.fault


def test_it_sends_a_temperature_and_a_schema(server):
    assert chat(server).reply(HELLO, SCHEMA) == "ready"
    [request] = server.requests
    assert request["temperature"] == 0
    assert request["response_format"]["json_schema"]["schema"] == SCHEMA


@pytest.mark.parametrize(("taken", "tries"), [(["json_object", None], 2), ([None], 3)])
def test_it_falls_back_from_structured_output_and_remembers(server, taken, tries):
    server.answer = lambda r: "{}" if r.get("response_format", {}).get("type") in taken else (400, "no")
    model = chat(server)
    assert model.reply(HELLO, SCHEMA) == model.reply(HELLO, SCHEMA) == "{}"
    assert len(server.requests) == tries + 1
    assert server.requests[-1]["temperature"] == 0


def test_only_the_option_that_the_server_names_is_given_up(server):
    server.answer = lambda r: (400, "Unsupported value: 'temperature'") if "temperature" in r else "{}"
    assert chat(server).reply(HELLO, SCHEMA) == "{}"
    assert server.requests[-1]["response_format"]["type"] == "json_schema"


def test_a_server_that_takes_nothing_is_given_up_on(server):
    server.answer = lambda request: (400, "no")
    assert fault_of(lambda: chat(server).reply(HELLO, SCHEMA)) == "rejected"
    assert len(server.requests) == 5


def whole(prompt_tokens):
    choice = {"message": {"content": "whole"}, "finish_reason": "stop"}
    return 200, json.dumps({"choices": [choice], "usage": {"prompt_tokens": prompt_tokens}}, indent=1)


def test_a_reply_that_is_not_streamed_is_read_and_silent_truncation_is_an_overflow(server):
    long = [("user", "word " * 4000)]
    server.replies += [whole(4010), whole(2048)]
    assert chat(server).reply(long) == "whole"
    assert fault_of(lambda: chat(server).reply(long)) == "overflow"


def test_a_reply_that_never_ends_is_timed_out_or_hung_up_on(server):
    server.replies += ["trickle", "trickle"]
    assert fault_of(lambda: chat(server, 0.2).reply(HELLO)) == "timeout"
    assert fault_of(lambda: chat(server).reply(HELLO, cancelled=lambda: True)) == "cancelled"


@pytest.mark.parametrize(
    ("reply", "left"),
    [
        ("Maybe no. Wait, I am wrong. </think> Yes.", "Yes."),
        ("<think>a</think>b</think>\nYes.", "Yes."),
        ("[THINK]a[/THINK]Yes.", "Yes."),
        ("<think>Yes, or perhaps", ""),
        ("I think so.", "I think so."),
    ],
)
def test_thinking_is_cut(reply, left):
    assert without_thinking(reply) == left


def test_no_other_programs_settings_are_sent_or_followed(server, other, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "elsewhere")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer elsewhere")
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
        monkeypatch.setenv(name, other.url.removesuffix("/v1"))
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("UMPIRE_LLM_KEY", "ours")
    chat(server).reply(HELLO)
    assert server.requests[0]["key"] == "Bearer ours"
    assert "elsewhere" not in str(server.requests[0]["headers"])
    assert not other.requests


def test_a_redirect_is_not_followed(server, other):
    server.replies.append((307, "", [("Location", f"{other.url}/chat/completions")]))
    assert fault_of(lambda: chat(server).reply(HELLO)) == "rejected"
    assert not other.requests


def test_the_key_of_the_server_in_the_environment_goes_to_no_other(server, other, monkeypatch):
    monkeypatch.setenv("UMPIRE_LLM_URL", other.url)
    monkeypatch.setenv("UMPIRE_LLM_KEY", "theirs")
    chat(server).reply(HELLO)
    assert server.requests[0]["key"] is None


@pytest.mark.parametrize(
    ("url", "destination"),
    [
        ("http://localhost:11434/v1", "localhost:11434, on this machine"),
        ("http://[::1]:8080/v1", "[::1]:8080, on this machine"),
        ("http://192.0.2.7:8080/v1", "192.0.2.7:8080, off this machine"),
        ("https://me:secret@localhost.example/v1", "localhost.example, off this machine"),
    ],
)
def test_the_label_says_whether_passages_leave_the_machine(url, destination):
    assert Endpoint(url, "tiny").destination == destination
