"""From a question to its best passages, in stages that are each given fewer to read.

Keywords, vectors and structure draw up a shortlist. The reranker reads its best windows once, and scores both
them and their lines. The lines' scores give each finalist its quote, and settle the order. Without models
the same stages run on the signals that need none, under weights of their own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_index.search.candidate import Candidate, sort_by_stage
from rules_index.search.confidence import confidence_of, confidence_signals
from rules_index.search.index import Index
from rules_index.search.query import Query
from rules_index.search.reading import quoted, read_lines
from rules_index.search.scorer import Scorer
from rules_index.search.shortlist import Hints, shortlist
from rules_index.search.signals import Comparison, Signals
from rules_index.search.weights import Weights, pooled
from rules_index.search.windows import spans_of

RERANKED = 10
FINALISTS = 4
_RERANKED_WITHIN = 6.5
"""What trails the shortlist's leader by more than this is too unlikely to be worth the reranker's time."""


@dataclass
class Ranking:
    best: list[Candidate]
    """Best first, no two showing the same lines."""
    considered: list[Candidate]
    finalists: list[Candidate]
    trust: Signals
    confidence: float
    """The chance that the first passage answers the question."""
    section: str | None = None
    """The id of the section that the question asks to have explained."""


def rank(
    query: Query, index: Index, weights: Weights, scorer: Scorer | None, hints: Hints, wanted: int
) -> Ranking:
    comparison = Comparison(query)
    considered = shortlist(comparison, index, weights.shortlist, scorer, hints, wanted)
    return choose(
        comparison, index, weights, considered, rerank(query, index, considered, scorer), hints, wanted
    )


def rerank(
    query: Query, index: Index, considered: Sequence[Candidate], scorer: Scorer | None
) -> list[Candidate]:
    """The shortlist's leaders, each with its signals for the second stage."""
    leaders = [each for each in considered[:RERANKED] if each.score >= considered[0].score - _RERANKED_WITHIN]
    for candidate in leaders:
        candidate.signals["rerank"] = {"earlier": candidate.score - candidate.bonus}
    read = (
        scorer.relevance(query.glossed, [index.readings[each.window] for each in leaders]) if scorer else ()
    )
    for candidate, relevance in zip(leaders, read, strict=False):
        candidate.logit = relevance.logit
        candidate.signals["rerank"]["reranker"] = relevance.logit / 2
        candidate.signals["rerank"]["commentary"] = candidate.signals["shortlist"]["commentary"]
        spans = spans_of(candidate.entry, candidate.core)
        logits = {at: relevance.of_span(*span) for at, span in spans.items()}
        candidate.line_logits = {at: logit for at, logit in logits.items() if logit is not None}
    return leaders


def choose(
    comparison: Comparison,
    index: Index,
    weights: Weights,
    considered: list[Candidate],
    reranked: list[Candidate],
    hints: Hints,
    wanted: int,
) -> Ranking:
    """The stages after the models have spoken."""
    if not considered:
        return Ranking([], [], [], {}, 0.0)
    sort_by_stage(reranked, "rerank", weights.rerank)
    distinct = _distinct([*reranked, *considered[len(reranked) :]])
    finalists = [each for each in distinct[:FINALISTS] if "rerank" in each.signals]

    def passages(candidate: Candidate) -> list[Candidate]:
        read_lines(comparison, candidate, reranked)
        # Several good windows in one excerpt make it likelier still.
        shown = [each.score - each.bonus for each in reranked if candidate.shows(each)]
        return list(quoted(comparison, candidate, weights.quote, pooled(shown or [0.0]), hints.situation))

    best = [passage for finalist in finalists for passage in passages(finalist)]
    sort_by_stage(best, "final", weights.final)
    trust = confidence_signals(comparison, index, best[0], reranked, hints)
    others = distinct[len(finalists) : wanted]
    rest = [max(passages(other), key=lambda each: each.signals["final"]["earlier"]) for other in others]
    confidence = confidence_of(trust, weights.trust)
    return Ranking(_to_show([*best, *rest])[:wanted], considered, best, trust, confidence, hints.section)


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
