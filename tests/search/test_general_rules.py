"""The general rule, the whole topic, the rule beside it, and what the library lacks. On keywords."""

import pytest
from msgspec.structs import replace

from assistant.answer.ask import Asker
from rules_index.library import Library
from rules_index.search import searcher
from rules_index.search.classes import find_classes
from rules_index.search.entries import to_entries

RULES = """\
# Fell Passes

## 1.0 Pieces

### 1.1 Marshals

Each side has three marshals: Orrin, Hale and Vey.

### 1.2 Glossary

Benighted: A column that ends a turn more than four hexes from a beacon.

Column: Any counter that has a strength.

## 2.0 Sieges

A siege begins when a column ends its move beside an enemy keep.

### 2.1 Siege Procedure

1. Count the ladders.
2. Roll for the breach.
3. Take losses.

### 2.2 Mining in a Siege

Sappers add one to the siege roll. A siege mine works only once in a siege.

### 2.3 Breach Table

| Roll | Result |
|---|---|
| 1-4 | Repulsed |
| 5-6 | Breach |

## 3.0 Marching

### 3.1 Costs

To enter scree, bog or any other ground, a column pays the cost on the Going Chart.

### 3.2 Going Chart

| Ground | Cost |
|---|---|
| Scree | 3 |
| Bog | 4 |

### 3.3 Fords

Wagons may cross a ford unless the beck is in spate (see 3.4).

### 3.4 Spate

A beck is in spate on the turn after rain. Fishermen are unaffected.

### 3.5 Torches

A benighted column may not light torches.

## 4.0 Losses

### 4.1 Marshals

Marshals that are eliminated never return.

### 4.2 Columns

Columns that are eliminated return next spring.

## 5.0 Optional Rules

### 5.1 Avalanches (Optional)

After each battle on scree, the victor may advance one hex.

## 6.0 Designer's Notes

I wanted torches to matter, since a column with torches marched all night.
"""


@pytest.fixture
def fell(add_game):
    return add_game("Fell Passes", rules=RULES)


@pytest.fixture
def ask(fell):
    return Asker(fell).ask


@pytest.fixture
def eager(monkeypatch):
    weights = {
        mode: replace(each, answered=0.0, unsure=0.0) for mode, each in searcher.stock_weights().items()
    }
    monkeypatch.setattr(searcher, "stock_weights", lambda: weights)


@pytest.mark.parametrize("question", ["how do sieges work?", "explain sieges", "siege rules"])
def test_a_topic_gets_its_general_rule_its_steps_its_cases_and_its_chart(ask, question):
    answer = ask(question)
    assert answer.passages[0].quote.startswith("A siege begins")
    assert [line.case for line in answer.topic.cases] == ["2.1", "2.2", "2.3"]
    assert answer.topic.cases[1].opening == "Sappers add one to the siege roll."
    assert answer.topic.steps[1] == "2. Roll for the breach."
    assert answer.topic.table.headers == ("Roll", "Result")


@pytest.mark.parametrize(
    "question", ["how does siege mining work?", "how often does a mine work in a siege?"]
)
def test_a_corner_of_a_topic_gets_that_corner(ask, question):
    answer = ask(question)
    assert (answer.topic, answer.passages[0].case) == (None, "2.2")


@pytest.mark.parametrize("question", ["does Hale return if eliminated?", "what happens when Vey dies?"])
def test_a_named_piece_gets_the_rule_of_its_class(ask, question):
    assert ask(question).passages[0].case == "4.1"


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("The two flotillas are Heron and Tern.", {"heron": "flotillas", "tern": "flotillas"}),
        ("There are two flotillas: HERON, TERN.", {"heron": "flotillas", "tern": "flotillas"}),
        ("Grey Heron is a flotilla.", {"heron": "flotilla"}),
        ("| Name | Type |\n|---|---|\n| Heron | Flotilla |\n| Ox | Cart |", {"heron": "flotilla"}),
        ("The home ports of the flotillas are Eelby and Tarnwick.", {}),
    ],
)
def test_classes_are_learnt_from_the_book(add_game, text, classes):
    game = add_game("Reach", rules=f"# Reach\n\n## 1.0 Flotillas\n\nThey float.\n\n{text}\n")
    assert find_classes(to_entries(game.rulebook())) == classes


def test_a_designer_s_note_comes_first_only_when_asked_for(ask):
    assert ask("can a column have torches?").passages[0].case == "3.5"
    assert ask("what does the designer say about torches?").passages[0].case == "6.0"


@pytest.mark.parametrize(
    ("question", "why", "text"),
    [
        ("what must a column pay to enter bog?", "chart", "Ground: Bog, Cost: 4."),
        ("may wagons cross a ford in spate?", "cited", "A beck is in spate on the turn after rain."),
        ("may a benighted column light torches?", "definition", "more than four hexes from a beacon"),
    ],
)
def test_the_rule_that_a_sentence_leans_on_stands_beside_it(ask, question, why, text):
    [beside] = [each for each in ask(question).related if each.why in (why, "exception")]
    assert text in beside.text


def test_an_optional_rule_that_is_off_is_the_answer_only_when_asked_about(fell, ask, eager):
    unasked = ask("may the victor advance after a battle?")
    assert (unasked.status, unasked.likely, unasked.notices[0].code) == ("unsure", False, "out-of-play")
    assert ask("with avalanches, may the victor advance?").status == "answered"
    fell.switch(fell.rulebook().numbered("5.1")[0].layer, True)
    assert ask("may the victor advance after a battle?").status == "answered"


def test_nothing_found_offers_the_nearest_chapters(ask, monkeypatch):
    wary = {mode: replace(each, unsure=0.9) for mode, each in searcher.stock_weights().items()}
    monkeypatch.setattr(searcher, "stock_weights", lambda: wary)
    answer = ask("can zeppelins bomb submarines from a keep?")
    assert (answer.status, answer.chapters[0].title) == ("not_found", "Sieges")
    assert all(notice.code != "no-base-rules" for notice in answer.notices)


@pytest.mark.parametrize("game", ["edelweiss", "kesselschlacht"])
def test_a_basic_question_without_the_base_rules_is_told_so(game):
    answer = Asker(Library().open(game)).ask("what's the stacking limit?")
    assert (answer.status, answer.notices[0].code) == ("not_found", "no-base-rules")


def test_confidence_follows_the_status(ask):
    sure, lost = (
        ask("what do sappers add to the siege roll?"),
        ask("can zeppelins bomb submarines from a keep?"),
    )
    assert 0 < lost.confidence < 0.6 < sure.confidence < 1


@pytest.mark.parametrize("lead", ["Remind me, ", "ok, quick question: ", "can you remind me "])
def test_words_that_ask_for_attention_change_nothing(ask, lead):
    assert replace(ask(f"{lead}how do sieges work?"), question="") == replace(
        ask("how do sieges work?"), question=""
    )
