"""Which judges pass, and what their marks allow them. The questions are about an invented list of forts."""

import random
from functools import partial

import pytest

from assistant.judge.answers import judged_answer
from assistant.judge.exam import examine
from assistant.judge.exam_questions import ExamQuestion
from assistant.judge.opinion import PASSAGES, Opinion
from assistant.reason.chat import ModelError
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.library.folders import gather
from rules_index.search.searcher import Searcher
from rules_index.search.windows import text_of


class Scripted:
    """Chooses rightly with a given chance, and otherwise at random."""

    name, endpoint = "scripted", None

    def __init__(self, questions, skill, knows_it=True):
        self.questions = {each.question: each for each in questions}
        self.skill, self.knows_it, self.random = skill, knows_it, random.Random(1)

    def consider(self, question, found, search, cancelled=None):
        candidates = found.ranking.best
        holds = [self.questions[question].answered_by(text_of(c.entry, c.excerpt)) for c in candidates]
        knows = self.random.random() < self.skill
        choice = (holds.index(True) if any(holds) else None) if knows else self.random.randrange(len(holds))
        sure = choice is not None and (knows or not self.knows_it)
        signals = [{} for _ in range(len(candidates) + 1)]
        if choice is None:
            signals[-1] = {"declined": 1.0}
        else:
            signals[choice] = {"chosen": 1.0, "sure": float(sure)}
        return Opinion(candidates, signals, choice, sure)


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    """Keywords can answer the questions that name a fort, and not those that allude to one."""
    folder = tmp_path_factory.mktemp("forts")
    names = [f"{first}{last}" for first in ("Ash", "Elm", "Oak", "Yew") for last in ("by", "ton", "wick")]
    cases = (f"1.{n} {name}\n\nThe garrison of {name} is {n} companies." for n, name in enumerate(names, 1))
    (folder / "rules.txt").write_text("1.0 FORTS\n\n" + "\n\n".join(cases), encoding="utf-8")
    game, _ = Library(folder / "library").add(gather([folder / "rules.txt"]), "Forts")
    questions = []
    for n, name in enumerate(names):
        evidence = (f"garrison of {name}",)
        questions += [
            ExamQuestion(f"{ask} garrison of {name}?", "", evidence) for ask in ("the", "a", "what")
        ]
        questions += [ExamQuestion(f"garrison of fort {n + 100}{mark}", "", evidence) for mark in "?!"]
        questions.append(ExamQuestion(f"who pays garrison {n + 100}?"))
    random.Random(0).shuffle(questions)
    rulebook = game.rulebook()
    return rulebook, partial(Searcher(game.cache).search, rulebook, wanted=PASSAGES), questions


def test_a_capable_judge_passes_and_may_overrule(paper):
    rulebook, search, questions = paper
    result = examine(judge := Scripted(questions, 1.0), *paper)
    assert (result.passed, result.asked, result.stopped_early) == (True, len(questions), False)
    assert result.stock.first < 0.7
    assert (result.judged.first, result.judged.trust, result.judged.declined) == (1, 1, 1)
    assert result.judged.sure > 0.9
    found = search(question := "garrison of fort 107?")
    opinion = judge.consider(question, found, search)
    answer = judged_answer(question, rulebook, found, judge, opinion, result.calibration)
    assert (answer.status, answer.passages[0].case) == ("answered", "1.8")


def test_a_judge_that_guesses_fails_early(paper):
    result = examine(Scripted(paper[2], 0.0, knows_it=False), *paper)
    assert (result.passed, result.stopped_early) == (False, True)
    assert result.asked < 30


def test_a_judge_that_only_agrees_with_the_stock_ranker_fails(paper):
    class Echo(Scripted):
        def consider(self, question, found, search, cancelled=None):
            candidates = found.ranking.best
            return Opinion(candidates, [{"chosen": 1.0}, *({} for _ in candidates)], 0, True)

    result = examine(Echo((), 0), *paper)
    assert (result.passed, result.judged.first) == (False, result.stock.first)


def test_a_judge_that_is_sure_when_wrong_counts_for_less_and_gives_fewer_answers(paper):
    candid = examine(Scripted(paper[2], 0.75), *paper)
    brash = examine(Scripted(paper[2], 0.75, knows_it=False), *paper)
    assert candid.passed
    assert brash.passed
    assert brash.calibration.weights["sure"] < candid.calibration.weights["sure"]
    assert brash.judged.sure < candid.judged.sure
    assert brash.judged.trust >= 0.9


@pytest.mark.parametrize("fault", ["nonsense", "timeout"])
def test_nonsense_fails_the_exam_but_a_dead_server_only_ends_it(paper, fault):
    class Broken(Scripted):
        def consider(self, *_):
            raise ModelError(fault, "it broke")

    if fault == "timeout":
        with pytest.raises(UmpireError, match="stopped at question 3: it broke"):
            examine(Broken((), 0), *paper)
    else:
        result = examine(Broken((), 0), *paper)
        assert (result.passed, result.faults) == (False, {"nonsense": result.asked})
