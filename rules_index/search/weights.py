"""What each signal is worth. `benchmarks/fit_weights.py` learns the figures in weights.json."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules_index.search.signals import Signals

FILE = Path(__file__).with_name("weights.json")
_UNFITTED_RERANK = {"earlier": 0.7, "reranker": 0.5}
"""About what suits the usual MS MARCO cross-encoders, whose logits run from -10 to 10."""


class Weights(Struct, frozen=True):
    """By stage, then by signal."""

    shortlist: Signals
    rerank: Signals
    quote: Signals
    final: Signals
    trust: Signals
    answered: float
    """The least confidence at which a player is told to play on."""
    unsure: float
    """Below this, the closest passages are not worth reading."""


@cache
def stock_weights() -> dict[str, Weights]:
    """For "full" search and for "keywords"."""
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, Weights])


def for_other_models(stock: dict[str, Weights]) -> Weights:
    """For models of the player's own, whose reranker scores no lines and may have any scale."""
    return replace(stock["full"], rerank=_UNFITTED_RERANK, quote=stock["keywords"].quote)


def weigh(signals: Signals, weights: Signals) -> float:
    return sum(weight * signals.get(name, 0.0) for name, weight in weights.items())


def chances(scores: Sequence[float]) -> list[float]:
    """Scores as shares of 1."""
    best = max(scores, default=0.0)
    odds = [math.exp(score - best) for score in scores]
    return [each / sum(odds) for each in odds]


def pooled(scores: Sequence[float]) -> float:
    """The score of the chance that any one of these is right."""
    best = max(scores)
    return best + math.log(sum(math.exp(score - best) for score in scores))
