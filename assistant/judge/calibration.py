"""How much a judge's opinion counts against the stock ranking, and how that is fitted to its exam.

Each passage, and "none of these", scores the weighted sum of its signals: the stock ranker's chance for
it, and what the judge said of it. A softmax turns the scores into chances.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from assistant.judge.opinion import Opinion, Signals
from assistant.judge.results import Calibration
from rules_index.search.weights import chances, weigh

TRUST = 0.95
"""The share of a judge's Answers that must be right in the exam."""
LOWEST_THRESHOLD = 0.5
NEVER = 1.01
"""A threshold that no confidence reaches."""
_RIDGE = 0.05
"""Keeps the weights finite for a judge that made no mistake."""
_SUREST_STOCK = 0.99


AT_ITS_WORD = Calibration(
    {"stock": 0.1, "chosen": 4.0, "sure": 4.0, "also_chosen": 2.0, "declined": 5.0}, 0.5
)
"""A language model's choice always comes first, and is an Answer when it is sure. Only for benchmarks."""


@dataclass(frozen=True)
class Weighed:
    order: list[int]
    """The places of the opinion's candidates, best first."""
    confidence: float
    """The chance that the first of them decides the question."""


@dataclass(frozen=True)
class Example:
    """An exam question, to learn from."""

    opinion: Opinion
    stock_confidence: float
    right: frozenset[int]
    """The places of the candidates that hold the answer."""


def weigh_opinion(opinion: Opinion, stock_confidence: float, weights: Signals) -> Weighed:
    """Order the candidates by the judge's signals and the stock ranker's together."""
    scores = [weigh(signals, weights) for signals in _signals(opinion, stock_confidence)]
    order = sorted(range(len(opinion.candidates)), key=lambda at: -scores[at])
    return Weighed(order, chances(scores)[order[0]])


def fit(examples: Sequence[Example]) -> Calibration:
    weights = _likeliest_weights(examples)
    outcomes = []
    for example in examples:
        weighed = weigh_opinion(example.opinion, example.stock_confidence, weights)
        if example.opinion.sure and example.opinion.chose(weighed.order[0]):
            outcomes.append((weighed.confidence, weighed.order[0] in example.right))
    return Calibration(weights, _threshold(outcomes))


def _signals(opinion: Opinion, stock_confidence: float) -> list[Signals]:
    """With the stock ranker's say: its confidence for its first, and the rest shared out by rank."""
    first = min(max(stock_confidence, 1 - _SUREST_STOCK), _SUREST_STOCK)
    # However doubtful the first passage is, the stock ranker prefers it to the second.
    rest = min(first, 1 - first)
    stock = [first, *(rest / (place + 1) for place in range(1, len(opinion.candidates)))]
    own: list[Signals] = [{"stock": math.log(chance)} for chance in stock]
    own.append({"stock": math.log(1 - first), "none": 1.0})
    return [ours | theirs for ours, theirs in zip(own, opinion.signals, strict=True)]


def _likeliest_weights(examples: Sequence[Example]) -> Signals:
    """Those that give the right passages the best chance, leaning toward the stock ranking alone."""
    import numpy as np
    from scipy.optimize import minimize

    questions = [_signals(each.opinion, each.stock_confidence) for each in examples]
    names = sorted({"stock"} | {name for options in questions for signals in options for name in signals})
    shape = len(questions), max(map(len, questions), default=1)
    values, offered, right = np.zeros((*shape, len(names))), np.zeros(shape), np.zeros(shape)
    for at, (options, example) in enumerate(zip(questions, examples, strict=True)):
        values[at, : len(options)] = [[signals.get(name, 0.0) for name in names] for signals in options]
        offered[at, : len(options)] = 1
        right[at, list(example.right) or [len(options) - 1]] = 1
    start = np.array([float(name == "stock") for name in names])

    def loss(weights: Any) -> tuple[float, Any]:
        """With its gradient."""
        total, slope = _RIDGE * ((weights - start) ** 2).sum(), 2 * _RIDGE * (weights - start)
        for sign, among in ((1, offered), (-1, right)):
            scores = np.where(among, values @ weights, -np.inf)
            pooled = np.logaddexp.reduce(scores, axis=1, keepdims=True)
            total += sign * pooled.sum()
            slope += sign * np.einsum("qo,qos->s", np.exp(scores - pooled), values)
        return float(total), slope

    # Only "none" may be negative: no passage loses by being chosen, or by ranking well.
    bounds = [(None if name == "none" else 0, None) for name in names]
    fitted = minimize(loss, start, jac=True, bounds=bounds).x if examples else start
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def _threshold(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The lowest at which Answers keep their trust even if the next one is wrong."""
    confidences = {confidence for confidence, _ in outcomes if confidence > LOWEST_THRESHOLD}
    for threshold in sorted({LOWEST_THRESHOLD, *confidences}):
        answered = [right for confidence, right in outcomes if confidence >= threshold]
        if sum(answered) >= TRUST * (len(answered) + 1):
            return threshold
    return NEVER
