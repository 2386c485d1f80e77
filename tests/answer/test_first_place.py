"""A passage that is moved before the ranker's first does not inherit its confidence."""

from dataclasses import replace

import pytest

from assistant.answer.ask import Asker, to_answer
from assistant.answer.certainty import LIKELY
from assistant.answer.first_place import with_ruling_first

RETREAT = "may a beaten unit retreat across a river?"


@pytest.fixture
def rule_first(cli, ford, tmp_path):
    """Adds a document, and gives a search that has put a rule first with the given confidence."""

    def search(document, confidence):
        (tmp_path / "more.txt").write_text(document, encoding="utf-8")
        cli.json("add", tmp_path / "more.txt")
        found = Asker(ford).find(RETREAT)
        best = sorted(
            found.ranking.best, key=lambda each: (each.entry.kind, each.entry.case) != ("case", "3.1")
        )
        return replace(found, ranking=replace(found.ranking, best=best, confidence=confidence))

    return search


@pytest.mark.parametrize("confidence", [0.01, 0.97])
def test_a_ruling_on_the_very_question_is_likely(ford, rule_first, confidence):
    found = rule_first(f"Questions and Answers\n\nQ: {RETREAT}\n\nA: Only by a pontoon.\n", confidence)
    found = replace(found, ranking=with_ruling_first(RETREAT, found.ranking))
    answer = to_answer(RETREAT, ford.rulebook(), found)
    assert (answer.passages[0].question, answer.status, answer.likely) == (RETREAT, "unsure", True)


def test_an_unmerged_amendment_is_less_than_likely(ford, rule_first):
    found = rule_first("Errata\n\n[3.1] (change) Beaten units now retreat across any river freely.\n", 0.97)
    answer = to_answer(RETREAT, ford.rulebook(), found)
    assert (answer.passages[0].source.document, answer.status) == ("more.txt", "unsure")
    assert 0 < answer.confidence < LIKELY
