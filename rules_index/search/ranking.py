"""From a question to its best passages, in four stages, each dearer than the last and given fewer to read.

Keywords and vectors draw up a shortlist; a cross-encoder reranks it; the finalists are read line by
line for their quotes; and the lines' scores settle the order. Without models the same stages run on
the signals that need none, under weights of their own.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, pairwise

from rules_index.search.entries import Entry
from rules_index.search.index import Index
from rules_index.search.judge import Judge
from rules_index.search.query import Query
from rules_index.search.quotes import choose_quote
from rules_index.search.signals import Comparison, Signals
from rules_index.search.weights import Weights, chances, weigh
from rules_index.search.windows import (
    context_of,
    excerpt_around,
    preamble_of,
    reading_of,
    text_of,
    wording_of,
)

BY_KEYWORDS = 30
BY_MEANING = 20
RERANKED = 16
FINALISTS = 3
LINES_RERANKED = 4
_HINTED = 6
_NAMED_CASE = 4.0
_DEFINITION = 3.0
_SITUATION = 0.4
_OUT_OF_PLAY = -0.4
_HOUSE_RULE = 0.7
"""Set by judgment, in the units of a score, where 0.7 doubles the odds: too few questions show them to learn from."""


@dataclass(frozen=True)
class Hints:
    """Ids of cases to favour."""

    named: frozenset[str] = frozenset()
    situation: frozenset[str] = frozenset()


@dataclass
class Candidate:
    window: int
    entry: Entry
    core: range
    excerpt: list[int]
    bonus: float
    signals: dict[str, Signals] = field(default_factory=dict)
    """By stage, for as many as it came through."""
    score: float = 0.0
    lines: dict[int, Signals] = field(default_factory=dict)
    deciding: int = 0
    """The likeliest line of the quote."""
    quote: range = range(0)
    quote_chance: float = 0.0
    reader: float = 0.0


@dataclass
class Ranking:
    best: list[Candidate]
    """Best first, no two showing the same lines."""
    considered: list[Candidate]
    trust: Signals
    confidence: float
    """The chance that the first passage answers the question."""


def rank(
    query: Query, index: Index, weights: Weights, judge: Judge | None, hints: Hints, wanted: int
) -> Ranking:
    comparison = Comparison(query)
    considered = _gather(comparison, index, judge, hints)
    if not considered:
        return Ranking([], [], {}, 0.0)
    _sort(considered, "shortlist", weights.shortlist)

    shortlist = considered[:RERANKED]
    logits = judge.relevance(query.glossed, [index.readings[c.window] for c in shortlist]) if judge else ()
    for at, candidate in enumerate(shortlist):
        candidate.signals["rerank"] = {"earlier": candidate.score - candidate.bonus}
        if logits:
            candidate.signals["rerank"]["reranker"] = logits[at] / 4
    _sort(shortlist, "rerank", weights.rerank)

    distinct = _distinct([*shortlist, *considered[RERANKED:]])
    finalists, others = distinct[:FINALISTS], distinct[FINALISTS:wanted]
    for candidate in (*finalists, *others):
        candidate.lines = {at: comparison.of_line(candidate.entry, at) for at in candidate.excerpt}
        for at, signals in candidate.lines.items():
            signals["in_window"] = float(at in candidate.core)
    if judge:
        _read(query, finalists, judge)
        _rerank_lines(query, finalists, judge)
    for candidate in (*finalists, *others):
        _quote(comparison, candidate, weights, shortlist)
    _sort(finalists, "final", weights.final)

    trust = _trust(comparison, finalists)
    confidence = chances([weigh(trust, weights.trust), 0.0])[0]
    return Ranking([*finalists, *others][:wanted], considered, trust, confidence)


def _gather(comparison: Comparison, index: Index, judge: Judge | None, hints: Hints) -> list[Candidate]:
    query = comparison.query
    keywords: Counter[int] = Counter()
    for topic in query.topics:
        keywords.update(topic.windows)
    meaning = judge.similarities(query.glossed) if judge else ()
    closest = heapq.nlargest(BY_MEANING, range(len(meaning)), key=meaning.__getitem__)
    hinted = [
        at for at, w in enumerate(index.windows) if hints.named & _cases(index.entries[w.entry], w.lines)
    ]
    hinted = heapq.nlargest(_HINTED, hinted, key=keywords.__getitem__)
    strongest = max(keywords.values(), default=1)
    candidates = []
    for at in dict.fromkeys((*hinted, *(at for at, _ in keywords.most_common(BY_KEYWORDS)), *closest)):
        window = index.windows[at]
        entry = index.entries[window.entry]
        excerpt = excerpt_around(entry, window.lines)
        signals = comparison.of_window(entry, window.lines, excerpt)
        signals["keywords"] = keywords[at] / strongest
        around = [n for n in (at - 2, at - 1, at + 1, at + 2) if 0 <= n < len(index.windows)]
        signals["keywords_around"] = sum(keywords[n] for n in around) / 4 / strongest
        if closest:
            signals["meaning_around"] = (
                10 * (sum(meaning[n] for n in around) / len(around) - meaning[closest[0]]) if around else 0.0
            )
            signals["meaning"] = 10 * (meaning[at] - meaning[closest[0]])
        bonus = _bonus(entry, window.lines, hints) + _DEFINITION * comparison.defines(entry, window.lines)
        candidates.append(Candidate(at, entry, window.lines, excerpt, bonus, {"shortlist": signals}))
    return candidates


def _cases(entry: Entry, places: Iterable[int]) -> set[str | None]:
    return {entry.case, *(entry.lines[at].case for at in places)}


def _bonus(entry: Entry, places: range, hints: Hints) -> float:
    cases = _cases(entry, places)
    return (
        _NAMED_CASE * bool(cases & hints.named)
        + _SITUATION * bool(cases & hints.situation)
        + _OUT_OF_PLAY * (not entry.in_play)
        + _HOUSE_RULE * (entry.kind == "house")
    )


def _sort(candidates: list[Candidate], stage: str, weights: Signals) -> None:
    for candidate in candidates:
        candidate.score = weigh(candidate.signals[stage], weights) + candidate.bonus
    candidates.sort(key=lambda candidate: -candidate.score)


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Drops each window that a better one's excerpt already shows."""
    kept: list[Candidate] = []
    for candidate in candidates:
        if not any(_shows(better, candidate) for better in kept):
            kept.append(candidate)
    return kept


def _shows(candidate: Candidate, other: Candidate) -> bool:
    return candidate.entry is other.entry and set(other.core) <= set(candidate.excerpt)


def _rerank_lines(query: Query, finalists: Sequence[Candidate], judge: Judge) -> None:
    places = [
        (candidate, at)
        for candidate in finalists
        for at in heapq.nlargest(LINES_RERANKED, candidate.lines, key=partial(_promise, candidate))
    ]
    logits = judge.relevance(query.glossed, [reading_of(candidate.entry, [at]) for candidate, at in places])
    for (candidate, at), logit in zip(places, logits, strict=True):
        candidate.lines[at]["reranker"] = logit / 4
    for candidate in finalists:
        least = min(signals["reranker"] for signals in candidate.lines.values() if "reranker" in signals)
        for signals in candidate.lines.values():
            signals.setdefault("reranker", least)


def _promise(candidate: Candidate, at: int) -> float:
    signals = candidate.lines[at]
    return (
        signals["in_line"] + signals["beyond_heading"] + signals["in_window"] / 5 + signals.get("reader", 0.0)
    )


def _read(query: Query, finalists: Sequence[Candidate], judge: Judge) -> None:
    texts, ends = [], []
    for candidate in finalists:
        entry = candidate.entry
        pieces = [preamble_of(entry), *(wording_of(entry, at) for at in candidate.excerpt)]
        texts.append(" ".join(pieces))
        ends.append(list(accumulate(len(piece) + 1 for piece in pieces)))
    for candidate, stops, (nothing, spans) in zip(
        finalists, ends, judge.read(query.glossed, texts), strict=False
    ):
        shares = chances([logit / 2 for _, _, logit in spans])
        for at, (start, stop) in zip(candidate.excerpt, pairwise(stops), strict=True):
            candidate.lines[at]["reader"] = sum(
                share
                for (first, last, _), share in zip(spans, shares, strict=True)
                if first < stop and last > start
            )
        answers = [logit for _, last, logit in spans if last > stops[0]]
        candidate.reader = (max(answers) - nothing) / 8 if answers else -2.0


def _quote(
    comparison: Comparison, candidate: Candidate, weights: Weights, shortlist: Sequence[Candidate]
) -> None:
    scores = [
        weigh(signals, weights.quote) + _DEFINITION * comparison.defines(candidate.entry, [at])
        for at, signals in candidate.lines.items()
    ]
    by_line = dict(zip(candidate.lines, chances(scores), strict=True))
    candidate.quote = choose_quote(candidate.entry, by_line)
    candidate.deciding = max(candidate.quote, key=by_line.__getitem__)
    candidate.quote_chance = sum(by_line[at] for at in candidate.quote)
    if "rerank" in candidate.signals:
        shown = [weigh(c.signals["rerank"], weights.rerank) for c in shortlist if _shows(candidate, c)]
        earlier = _either(shown or [candidate.score - candidate.bonus])
    else:
        earlier = candidate.score - candidate.bonus
    candidate.signals["final"] = {
        "earlier": earlier,
        "reader": candidate.reader,
        "lines": _either(scores),
        "line_reranker": max(signals.get("reranker", 0.0) for signals in candidate.lines.values()),
    }


def _either(scores: Sequence[float]) -> float:
    """The score of the chance that any one of these is right."""
    best = max(scores)
    return best + math.log(sum(math.exp(score - best) for score in scores))


def _trust(comparison: Comparison, finalists: Sequence[Candidate]) -> Signals:
    first = finalists[0]
    shares = chances([candidate.score for candidate in finalists])
    texts = (" ".join(first.entry.titles), context_of(first.entry), text_of(first.entry, first.excerpt))
    window = first.signals["shortlist"]
    return {
        "bias": 1.0,
        "chance": shares[0],
        "margin": min(first.score - finalists[1].score, 5.0) if finalists[1:] else 2.0,
        "quote_chance": first.quote_chance,
        **window,
        **first.signals.get("rerank", {}),
        **first.signals["final"],
        **comparison.of_question(*texts),
        "no_figure": float(comparison.wants_figure and not window["figure"]),
    }
