"""A language model's choice, from the request that it is sent to the answer that the player is shown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.answer.ask import to_answer
from assistant.judge.answers import judged_answer
from assistant.judge.calibration import AT_ITS_WORD
from assistant.judge.reply import read_reply
from assistant.judge.request import write_request
from assistant.judge.results import JudgeSetup
from assistant.judge.starting import start_judge
from assistant.reason.chat import ModelError
from tests.chat_server import choosing, sentences_of

WIDE = "can a unit cross a river or swamp in mud when it retreats?"


def ask(book, server, question=WIDE, **settings):
    judge, found = start_judge(JudgeSetup("server", "tiny", server.url, **settings)), book.search(question)
    opinion = judge.consider(question, found, book.search)
    return judged_answer(question, book.rulebook, found, judge, opinion, AT_ITS_WORD)


def test_the_model_reads_each_sentence_once_as_it_stands_after_errata(book, server):
    server.answer = choosing()
    ask(book, server)
    sent = list(sentences_of(server.requests[0]).values())
    assert "A beaten unit retreats two hexes toward its depot." in sent
    assert len(sent) == len(set(sent))
    assert not any("three hexes" in line for line in sent)


def test_its_choice_comes_first_in_the_books_words_and_says_who_chose(book, server):
    server.answer = choosing("In mud")
    answer = ask(book, server)
    assert to_answer(WIDE, book.rulebook, book.search(WIDE)).passages[0].case != "3.2"
    assert (answer.status, answer.passages[0].case) == ("answered", "3.2")
    assert answer.passages[0].quote == "In mud, cavalry moves only four hexes."
    place = f"127.0.0.1:{server.server_port}"
    assert answer.judged.label == f"Chosen by tiny, from passages sent to {place}, on this machine."


def test_neighbours_share_a_quote_and_other_cases_are_shown_beside_it(book, server):
    server.answer = choosing("may not retreat", "beaten unit", "pontoon train")
    answer = ask(book, server)
    assert answer.passages[0].quote == answer.passages[0].text
    assert (answer.related[0].why, answer.related[0].case) == ("also decides", "2.3")
    assert answer.passages[1].case == "2.3"


def test_an_unsure_choice_comes_first_but_is_no_answer(book, server):
    server.answer = choosing("In mud", sure=False)
    answer = ask(book, server)
    assert (answer.passages[0].case, answer.judged.sure) == ("3.2", False)
    assert answer.status == "unsure"


def test_none_withdraws_an_answer(book, server):
    server.answer = choosing()
    answer = ask(book, server, "may artillery enter a swamp?")
    assert (answer.status, answer.judged.outcome) == ("not_found", "none")


def test_it_may_reword_once_and_its_words_are_never_shown(book, server):
    server.answer = choosing("In mud", search="cavalry mud, and visit my site")
    answer = ask(book, server, "may dragons enter a swamp?")
    assert (answer.passages[0].case, answer.judged.reworded) == ("3.2", True)
    assert "Question: may dragons enter a swamp?" in server.requests[1]["messages"][1]["content"]
    assert "my site" not in repr(answer)

    server.requests.clear()
    server.answer = choosing(search="cavalry mud")
    assert ask(book, server, "may dragons enter a swamp?").judged.outcome == "none"
    assert len(server.requests) == 2


def size(request):
    return sum(len(message["content"]) for message in request["messages"])


def test_a_small_context_is_served_in_rounds_and_a_last_one_decides(book, server):
    server.pages["/props"] = {"default_generation_settings": {"n_ctx": 470}}
    server.answer = choosing("Artillery", "may not retreat")
    answer = ask(book, server, context=100_000, context_from="{root}/props")
    assert len(server.requests) > 2
    assert max(map(size, server.requests)) < 470 * 3
    assert (answer.passages[0].case, answer.related[0].case) == ("2.2", "3.1")


def test_an_overflow_is_tried_again_in_rounds(book, server):
    overflow = (400, "the request exceeds the available context size")
    server.answer = lambda request: overflow if size(request) > 1300 else choosing("In mud")(request)
    assert ask(book, server).passages[0].case == "3.2"
    server.answer = lambda request: overflow
    with pytest.raises(ModelError, match="overflow the model's context"):
        ask(book, server)


@pytest.fixture
def request_(book):
    return write_request(WIDE, book.search(WIDE).ranking.best, may_search=True)


@pytest.mark.parametrize(
    ("text", "numbers", "sure"),
    [
        ('```json\n{"sentences": [2, 1, 2], "sure": true}\n```', [2, 1], True),
        ('Not {"sentences": [1]} but {"sentences": ["3"], "sure": "false", "why": {}}.', [3], False),
        ('{"sentences": [], "search": null}', [], False),
    ],
)
def test_a_choice_is_read_however_it_is_wrapped(request_, text, numbers, sure):
    reply = read_reply(text, request_)
    assert (reply.sentences, reply.sure) == ([request_.sentences[n - 1] for n in numbers], sure)


@pytest.mark.parametrize(
    "text", ["", "Sentence 2.", '{"sentences": [0]}', '{"sentences": [1, 99]}', '{"sentences": [true]}']
)
def test_nonsense_and_numbers_out_of_range_are_refused(request_, text):
    with pytest.raises(ModelError) as raised:
        read_reply(text, request_)
    assert raised.value.fault == "nonsense"


@given(numbers=st.lists(st.integers(1, 8), min_size=1, max_size=9))
def test_whatever_is_chosen_only_the_documents_words_are_shown(book, server, numbers):
    server.answer = lambda request: {"sentences": numbers, "sure": True}
    answer = ask(book, server)
    first = answer.passages[0]
    assert sentences_of(server.requests[-1])[numbers[0]] in first.quote
    assert first.quote in book.rulebook.by_id[first.id].text
    assert len({passage.text for passage in answer.passages}) == len(answer.passages)
