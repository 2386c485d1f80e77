"""From a question to its best passages, in four stages, each dearer than the last and given fewer to read.

Keywords and vectors draw up a shortlist; a cross-encoder reranks it; the finalists are read line by
line for their quotes; and the lines' scores settle the order. Without models the same stages run on
the signals that need none, under weights of their own.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules_index.search.candidate import Candidate
from rules_index.search.entries import Entry
from rules_index.search.index import Index
from rules_index.search.judge import Judge
from rules_index.search.lexicon import Phrase
from rules_index.search.query import Query
from rules_index.search.reading import DEFINITION, quoted, read_lines
from rules_index.search.signals import Comparison, Signals, mentions
from rules_index.search.vectors import NEAREST
from rules_index.search.weights import Weights, chances, either, weigh
from rules_index.search.windows import (
    body_of,
    context_of,
    excerpt_around,
    reading_of,
)

BY_KEYWORDS = 30
BY_MEANING = 20
RERANKED = 8
FINALISTS = 4
_HINTED = 6
_TERSE_WORDS = 4
_RERANKED_WITHIN = 6.0
_FINALISTS_WITHIN = 3.0
"""What trails the leader by more than this is too unlikely to be worth a model's time."""

# Too few questions show these to learn them from. In the units of a score, 0.7 doubles the odds.
_NAMED_CASE = 4.0
_SITUATION = 0.4
_OUT_OF_PLAY = -0.4
_HOUSE_RULE = 0.7


@dataclass(frozen=True)
class Hints:
    named: frozenset[str] = frozenset()
    """The ids of the cases that the question names."""
    step: frozenset[str] = frozenset()
    """The ids of the cases of the walkthrough's step."""
    situation: tuple[frozenset[Phrase], ...] = ()
    """Its phase, side and weather, each under all its names."""


@dataclass
class Ranking:
    best: list[Candidate]
    """Best first, no two showing the same lines."""
    considered: list[Candidate]
    finalists: list[Candidate]
    trust: Signals
    confidence: float
    """The chance that the first passage answers the question."""


def rank(
    query: Query, index: Index, weights: Weights, judge: Judge | None, hints: Hints, wanted: int
) -> Ranking:
    comparison = Comparison(query)
    considered = _gather(comparison, index, judge, hints)
    if not considered:
        return Ranking([], [], [], {}, 0.0)
    _sort(considered, "shortlist", weights.shortlist)

    shortlist = _leaders(considered, RERANKED, _RERANKED_WITHIN)
    logits = judge.relevance(query.glossed, [index.readings[c.window] for c in shortlist]) if judge else ()
    for at, candidate in enumerate(shortlist):
        candidate.signals["rerank"] = {"earlier": candidate.score - candidate.bonus}
        if logits:
            candidate.signals["rerank"]["reranker"] = logits[at] / 4
    _sort(shortlist, "rerank", weights.rerank)

    distinct = _distinct([*shortlist, *considered[len(shortlist) :]])
    finalists = _leaders([c for c in distinct if "rerank" in c.signals], FINALISTS, _FINALISTS_WITHIN)
    others = distinct[len(finalists) : wanted]
    read_lines(comparison, finalists, judge)
    read_lines(comparison, others, None)

    def passages(candidates: Sequence[Candidate]) -> list[Candidate]:
        found: list[Candidate] = []
        for candidate in candidates:
            # Several good windows in one excerpt make it likelier still.
            shown = [c.score - c.bonus for c in shortlist if candidate.shows(c)]
            found += quoted(comparison, candidate, weights.quote, either(shown or [0.0]), hints.situation)
        return found

    best = passages(finalists)
    _sort(best, "final", weights.final)
    # The longer the book, the likelier that a better passage never reached the shortlist.
    trust = {**_trust(comparison, best, distinct), "size": math.log10(len(index.windows)) - 2}
    rest = [max(passages([other]), key=lambda each: each.signals["final"]["earlier"]) for other in others]
    confidence = chances([weigh(trust, weights.trust), 0.0])[0]
    return Ranking(_to_show([*best, *rest])[:wanted], considered, best, trust, confidence)


def _gather(comparison: Comparison, index: Index, judge: Judge | None, hints: Hints) -> list[Candidate]:
    query = comparison.query
    keywords: Counter[int] = Counter()
    for topic in query.topics:
        keywords.update(topic.windows)
    meaning = _standardised(judge.similarities(query.glossed) if judge else ())
    closest = heapq.nlargest(BY_MEANING, range(len(meaning)), key=meaning.__getitem__)
    windows = enumerate(index.windows) if hints.named else ()
    hinted = [at for at, w in windows if hints.named & _cases(index.entries[w.entry], w.lines)]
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
            signals["meaning"] = meaning[at] / 2
        bonus = _bonus(entry, window.lines, hints) + DEFINITION * comparison.defines(entry, window.lines)
        candidates.append(Candidate(at, entry, window.lines, excerpt, bonus, {"shortlist": signals}))
    return candidates


def _standardised(cosines: Sequence[float]) -> list[float]:
    """In deviations from the mean, since one embedder's cosines lie five times as close as another's."""
    nearest = heapq.nlargest(NEAREST, cosines) or [0.0]
    mean = sum(nearest) / len(nearest)
    spread = math.sqrt(sum((each - mean) ** 2 for each in nearest) / len(nearest)) or 1.0
    return [(each - mean) / spread for each in cosines]


def _cases(entry: Entry, places: Iterable[int]) -> set[str | None]:
    return {entry.case, *(entry.lines[at].case for at in places)}


def _bonus(entry: Entry, places: range, hints: Hints) -> float:
    cases = _cases(entry, places)
    return (
        _NAMED_CASE * bool(cases & hints.named)
        + _SITUATION * bool(cases & hints.step)
        + _SITUATION * min(mentions(reading_of(entry, places), hints.situation) if hints.situation else 0, 2)
        + _OUT_OF_PLAY * (not entry.in_play)
        + _HOUSE_RULE * (entry.kind == "house")
    )


def _sort(candidates: list[Candidate], stage: str, weights: Signals) -> None:
    for candidate in candidates:
        candidate.score = weigh(candidate.signals[stage], weights) + candidate.bonus
    candidates.sort(key=lambda candidate: -candidate.score)


def _leaders(ranked: Sequence[Candidate], most: int, within: float) -> list[Candidate]:
    return [candidate for candidate in ranked[:most] if candidate.score >= ranked[0].score - within]


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Drops each window that a better one's excerpt already shows."""
    kept: list[Candidate] = []
    for candidate in candidates:
        if not any(better.shows(candidate) for better in kept):
            kept.append(candidate)
    return kept


def _to_show(ranked: Sequence[Candidate]) -> list[Candidate]:
    """A lettered item stands among the rest of its list, and a second stretch of a case waits its turn."""
    first: list[Candidate] = []
    later: list[Candidate] = []
    for candidate in ranked:
        entry, line = candidate.entry, candidate.entry.lines[candidate.deciding]
        alike = [shown for shown in first if shown.entry is entry]
        if line.case and not any(candidate.deciding in shown.excerpt for shown in alike):
            beside = (at for at in candidate.lines if entry.lines[at].lead == line.lead)
            items = {at for at in beside if entry.lines[at].role != "subheading"}
            first.append(replace(candidate, excerpt=sorted(items.union(candidate.excerpt))))
        elif not line.case:
            (later if alike else first).append(candidate)
    return first + later


def _trust(comparison: Comparison, finalists: Sequence[Candidate], distinct: Sequence[Candidate]) -> Signals:
    """How clearly the first passage won, and whether it says the kind of thing that was asked for."""
    first, query = finalists[0], comparison.query
    entry, window = first.entry, first.signals["shortlist"]
    heading, context = " ".join(entry.titles), context_of(entry)

    rest = (c.signals["rerank"] for c in distinct if c.window != first.window and "rerank" in c.signals)
    lead = first.signals["rerank"]["earlier"] - max((each["earlier"] for each in rest), default=-math.inf)
    figure = any(first.lines[at]["figure"] for at in first.quote)
    # A table's row says nothing without the sentence that introduces the table.
    quoted_lines = first.excerpt if first.signals["final"]["row"] else first.quote
    return {
        "bias": 1.0,
        "chance": chances([candidate.score for candidate in finalists])[0],
        "shortlist_lead": min(lead, _RERANKED_WITHIN) / 3,
        "line_reranker": first.signals["final"]["line_reranker"],
        "reader": first.reader,
        "aside": window["aside"],
        "all_quoted": float(comparison.holds_all(heading, context, body_of(entry, quoted_lines))),
        "no_figure": float(comparison.wants_figure and not figure),
        "terse": float(len(query.topics) > 1 and len(query.stems) <= _TERSE_WORDS),
        "unknown": comparison.unknown,
    }
