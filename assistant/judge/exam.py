"""The exam: a judge and the stock ranker answer the same questions, and the judge must do better."""

import math
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from assistant.answer.ask import to_answer
from assistant.answer.results import Answer
from assistant.judge.answers import judged_answer
from assistant.judge.calibration import Example, fit
from assistant.judge.exam_questions import ExamQuestion, find_exam
from assistant.judge.opinion import PASSAGES, Judge, Search
from assistant.judge.results import Calibration, ExamResult, Marks
from assistant.reason.chat import ModelError
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.model.rulebook import Rulebook
from rules_index.progress import Progress, silent
from rules_index.search.searcher import Found, Searcher
from rules_index.search.windows import text_of

_FOLDS = 5
_LEAST_GAIN = 3
"""In questions."""
_PASSING_LEAD = 1.0
_HOPELESS_LEAD = -2.5
"""Both in standard errors of the sign test. Seven questions lost and none won is -2.6."""
_SERVER_FAULTS = ("unreachable", "rejected", "timeout")
_MOST_SERVER_FAULTS = 3
"""In a row. They say nothing of the model's judgment, so the exam ends with no result."""


@dataclass(frozen=True)
class _Attempt:
    question: ExamQuestion
    found: Found
    stock: Answer
    example: Example | None
    """None if the judge gave no opinion."""
    error: ModelError | None = None
    seconds: float = 0.0

    @property
    def right_alone(self) -> bool:
        return self.example is not None and self.example.opinion.choice in self.example.right


def give_exam(judge: Judge, most: int | None = None, progress: Progress = silent) -> ExamResult:
    """Asks `most` of the questions, or all. The game is as it ships, whatever the player has changed."""
    game_name, questions = find_exam()
    with tempfile.TemporaryDirectory(prefix="umpire-exam-", ignore_cleanup_errors=True) as scratch:
        game = Library(Path(scratch)).open(game_name)
        rulebook, searcher = game.rulebook(), Searcher(game.cache)
        searcher.prepare(rulebook, progress)
        search = partial(searcher.search, rulebook, wanted=PASSAGES)
        return examine(judge, rulebook, search, questions[:most], progress)


def examine(
    judge: Judge,
    rulebook: Rulebook,
    search: Search,
    questions: Sequence[ExamQuestion],
    progress: Progress = silent,
) -> ExamResult:
    attempts: list[_Attempt] = []
    hopeless = False
    for question in questions:
        progress(f"Examining {judge.name}", len(attempts), len(questions))
        attempts.append(_attempt(judge, rulebook, search, question))
        _check_server(judge, attempts)
        if hopeless := _lead(attempts, [each.right_alone for each in attempts])[1] <= _HOPELESS_LEAD:
            break
    answers = _held_out_answers(judge, rulebook, attempts)
    gain, lead = _lead(attempts, [_is_right(*pair) for pair in zip(attempts, answers, strict=True)])
    return ExamResult(
        passed=not hopeless and gain >= _LEAST_GAIN and lead >= _PASSING_LEAD,
        asked=len(attempts),
        stopped_early=len(attempts) < len(questions),
        stock=_marks(attempts, [each.stock for each in attempts]),
        judged=_marks(attempts, answers),
        first_alone=_share([each.right_alone for each in attempts if each.question.evidence]),
        faults=dict(Counter(each.error.fault for each in attempts if each.error)),
        seconds=round(median(each.seconds for each in attempts), 2),
        search=attempts[-1].found.mode,
        calibration=_fit(attempts),
    )


def _attempt(judge: Judge, rulebook: Rulebook, search: Search, question: ExamQuestion) -> _Attempt:
    found = search(question.question)
    stock = to_answer(question.question, rulebook, found)
    if not found.ranking.best:
        return _Attempt(question, found, stock, None)
    start = time.monotonic()
    try:
        opinion = judge.consider(question.question, found, search)
    except ModelError as error:
        return _Attempt(question, found, stock, None, error, time.monotonic() - start)
    seconds = time.monotonic() - start
    texts = (text_of(each.entry, each.excerpt) for each in opinion.candidates)
    right = frozenset(at for at, text in enumerate(texts) if question.answered_by(text))
    return _Attempt(question, found, stock, Example(opinion, found.ranking.confidence, right), None, seconds)


def _check_server(judge: Judge, attempts: Sequence[_Attempt]) -> None:
    latest = attempts[-_MOST_SERVER_FAULTS:]
    errors = [each.error for each in latest if each.error and each.error.fault in _SERVER_FAULTS]
    if len(errors) == _MOST_SERVER_FAULTS:
        slow = " A slow model needs a longer timeout." if errors[-1].fault == "timeout" else ""
        raise UmpireError(
            errors[-1].code,
            f"The exam of {judge.name} stopped at question {len(attempts)}: {errors[-1].message}. "
            f"Your judge is unchanged.{slow}",
        )


def _fit(attempts: Sequence[_Attempt]) -> Calibration:
    return fit([each.example for each in attempts if each.example])


def _held_out_answers(judge: Judge, rulebook: Rulebook, attempts: Sequence[_Attempt]) -> list[Answer]:
    """What the player would have been shown for each question, under weights fitted to the other folds."""
    folds = [_fit([a for at, a in enumerate(attempts) if at % _FOLDS != fold]) for fold in range(_FOLDS)]
    return [
        judged_answer(a.question.question, rulebook, a.found, judge, a.example.opinion, folds[at % _FOLDS])
        if a.example
        else a.stock
        for at, a in enumerate(attempts)
    ]


def _lead(attempts: Sequence[_Attempt], right: Sequence[bool]) -> tuple[int, float]:
    """How many more are right than the stock ranker's, and that number in standard errors."""
    changes = [held - _is_right(each, each.stock) for each, held in zip(attempts, right, strict=True)]
    return sum(changes), sum(changes) / math.sqrt(sum(map(abs, changes)) or 1)


def _is_right(attempt: _Attempt, answer: Answer) -> bool:
    return bool(answer.passages) and attempt.question.answered_by(answer.passages[0].text)


def _marks(attempts: Sequence[_Attempt], answers: Sequence[Answer]) -> Marks:
    rows = [
        (bool(attempt.question.evidence), _is_right(attempt, answer), answer.status == "answered")
        for attempt, answer in zip(attempts, answers, strict=True)
    ]
    return Marks(
        first=_share([right for answerable, right, _ in rows if answerable]),
        trust=_share([right for _, right, answered in rows if answered]),
        sure=_share([right and answered for answerable, right, answered in rows if answerable]),
        declined=_share([not answered for answerable, _, answered in rows if not answerable]),
    )


def _share(held: Sequence[bool]) -> float | None:
    return round(sum(held) / len(held), 3) if held else None
