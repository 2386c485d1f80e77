import pytest

from assistant.answer.followups import carry_topic
from assistant.answer.lookup import complete
from assistant.answer.results import CaseView, Verdict
from assistant.session import GameSession
from assistant.session.results import NextStep
from rules_index.library import Library
from rules_index.search.lexicon import load_lexicon
from rules_index.search.words import stems


@pytest.fixture
def conversation(ford):
    return GameSession(Library(), ford).conversation()


@pytest.mark.parametrize(
    ("topic", "line", "read_as"),
    [
        ("how far do tanks move?", "and in mud?", "how far do tanks move in mud?"),
        ("how far do tanks move in mud?", "and in mud?", "how far do tanks move in mud?"),
        ("how far do tanks move in mud?", "in snow?", "how far do tanks move in snow?"),
        ("how high can the Germans stack?", "what about the Soviets?", "how high can the Soviets stack?"),
        ("how far does cavalry move", "and infantry?", "how far does infantry move?"),
        (
            "can cavalry cross rivers?",
            "what if there is a bridge?",
            "can cavalry cross rivers if there is a bridge?",
        ),
        (
            "what is the stacking limit?",
            "does that apply to leaders?",
            "what is the stacking limit: does that apply to leaders?",
        ),
        ("how far do tanks move?", "what about supply?", None),
        ("how far do tanks move?", "how do I win?", None),
        ("how far do tanks move?", "and how are losses taken?", None),
        ("how far do tanks move?", "is it legal to overstack?", None),
        ("how far do tanks move?", "in mud, can artillery fire?", None),
        ("how far do tanks move?", "retreats", None),
        ("can the attacker retreat by sea?", "what if the attacker can't retreat in round 4?", None),
        ("how far do tanks move?", "what if I run out of cards?", None),
        ("how far do tanks move?", "what if it rains?", "how far do tanks move if it rains?"),
        (
            "can I cross a river?",
            "what if the river is frozen?",
            "can I cross a river if the river is frozen?",
        ),
    ],
)
def test_a_follow_up_carries_the_topic_and_a_new_topic_drops_it(topic, line, read_as):
    assert carry_topic(topic, line, load_lexicon(), frozenset({stems("Supply")})) == read_as


def test_a_follow_up_shows_how_it_was_read(conversation):
    conversation.say("how far does cavalry move?")
    preview = conversation.preview("and in mud?")
    answer = conversation.say("and in mud?")
    assert preview.read_as == answer.read_as == "how far does cavalry move in mud?"
    assert "four hexes" in answer.passages[0].quote
    assert conversation.say("can artillery enter a swamp?").read_as is None


def test_why_opens_the_case_and_more_goes_on(conversation):
    first = conversation.say("what does it cost to cross a river?").passages[0]
    assert conversation.say("why?").id == first.id
    more = conversation.say("more")
    assert more.status != "answered"
    assert first not in more.passages


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("[2.1]", CaseView),
        ("what does 2.1 say?", CaseView),
        ("Pontoons", CaseView),
        ("2.1 vs 2.3", Verdict),
        ("what's next?", NextStep),
    ],
)
def test_a_line_goes_to_the_right_feature(conversation, line, kind):
    assert isinstance(conversation.say(line), kind)


@pytest.mark.parametrize(
    "line", ["what changed in 3.1?", "has 3.1 been changed", "all errata", "errata for Combat"]
)
def test_changes_are_listed(conversation, line):
    answer = conversation.say(line)
    assert answer.listing.startswith("1 amendment")
    assert answer.passages[0].case == "3.1"


def test_no_change_is_said_plainly(conversation):
    assert conversation.say("what changed in 2.2?").notices == (
        "Your library holds no amendment on 2.2 Swamps.",
    )


def test_a_conflict_in_words_gets_its_verdict(conversation):
    verdict = conversation.answer("doesn't 2.3 contradict 2.1?").verdict
    assert verdict.sides[verdict.winner].case == "2.3"


def test_what_is_next_comes_from_the_saved_game(cli, conversation):
    cli.json("walk", "start")
    assert "Movement Phase" in " ".join(conversation.answer("what's next?").notices)


def test_another_game_that_would_answer_is_named_and_never_quoted(cli, ford):
    cli.json("ask", "stacking", "--game", "barbarossa")
    answer = cli.json("ask", "may artillery enter a swamp?", "--game", "barbarossa")
    assert answer["status"] != "answered"
    assert "Alder Ford" in " ".join(answer["notices"])
    assert all(passage["source"]["digest"] for passage in answer["passages"])


@pytest.mark.parametrize(
    ("typed", "ids"), [("2.", ["2.0", "2.1", "2.2", "2.3"]), ("[3.2", ["3.2"]), ("pont", ["2.3"])]
)
def test_completion(ford, typed, ids):
    assert [case.id for case in complete(ford.rulebook(), typed)] == ids
