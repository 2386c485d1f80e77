"""The stock ranker on the exam, which nothing is trained or fitted on.

Each floor is about three points under the figure in docs/answers.md: processors round the models' sums
differently, which turns a few close calls. Raise the floors when the ranker improves.
"""

import pytest

from assistant.answer.ask import Asker
from assistant.judge.exam_questions import find_exam
from rules_index.library import Library


def sit_the_exam(mode):
    game, questions = find_exam()
    asker = Asker(Library().open(game))
    asker.prepare()
    held = {name: [] for name in ("first", "top3", "quote", "sure", "not misled")}
    for question in questions:
        answer = asker.ask(question.question)
        assert answer.search == mode
        right = [question.answered_by(passage.text) for passage in answer.passages[:3]]
        first, answered = any(right[:1]), answer.status == "answered"
        held["not misled"].append(first or not answered)
        if question.evidence:
            held["first"].append(first)
            held["top3"].append(any(right))
            held["quote"].append(first and question.answered_by(answer.passages[0].quote))
            held["sure"].append(first and answered)
    return {name: sum(marks) / len(marks) for name, marks in held.items()}


def shortfalls(scores, floors):
    return {name: round(scores[name], 3) for name, floor in floors.items() if scores[name] < floor}


@pytest.mark.models
def test_accuracy_with_the_models_has_not_dropped():
    floors = {"first": 0.63, "top3": 0.78, "quote": 0.61, "sure": 0.10, "not misled": 0.98}
    assert shortfalls(sit_the_exam("full"), floors) == {}


def test_accuracy_on_keywords_has_not_dropped():
    floors = {"first": 0.39, "top3": 0.58, "quote": 0.37, "not misled": 1.0}
    assert shortfalls(sit_the_exam("keywords"), floors) == {}
