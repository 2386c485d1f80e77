"""The chance that the first passage answers the question, and the signals that it comes from."""

from collections.abc import Sequence

from rules_index.search.candidate import Candidate
from rules_index.search.index import Index
from rules_index.search.shortlist import Hints
from rules_index.search.signals import Comparison, Signals
from rules_index.search.weights import chances, pooled, weigh
from rules_index.search.windows import body_of, context_of

_SHORT_BOOK_WINDOWS = 120
_MOST_ON_KEYWORDS = 0.8
"""Past some 6,000 words, even the clearest match on keywords alone is wrong one time in five."""
_WIDEST_LEAD = 4.5
"""A passage with no rival at all, as in a very short book, has proved no more than one that leads by this."""
_SUREST_LOGIT = 3.0
"""A passage that the reranker scores above this is hardly more often right, so it gains no confidence."""


def confidence_signals(
    comparison: Comparison,
    index: Index,
    first: Candidate,
    reranked: Sequence[Candidate],
    hints: Hints,
) -> Signals:
    """How clearly the first won, over others and over "none of these", and what its quote lacks."""
    entry, query = first.entry, comparison.query
    heading, context = " ".join(entry.titles), context_of(entry)
    others = [each for each in reranked if each.window != first.window and not first.shows(each)]
    # A table's row says nothing without the sentence that introduces the table.
    quoted = body_of(entry, first.excerpt if first.signals["final"]["row"] else first.quote)
    signals = {
        "bias": 1.0,
        "shortlist_lead": _lead(
            first.signals["rerank"]["earlier"], [c.signals["rerank"]["earlier"] for c in others]
        ),
        "in_quote": comparison.share(heading, context, quoted) * (1 - query.unknown),
        "all_quoted": float(comparison.holds_all(heading, context, quoted)),
        "no_figure": float(
            comparison.wants_figure and not any(first.lines[at]["figure"] for at in first.quote)
        ),
        "unknown_subject": float(query.has_unknown_subject),
        "basic": float(query.is_basic),
        "section": float(bool(hints.section)),
        "basic_in_partial": float(index.partial and query.is_basic),
        "amending": float(entry.kind != "case" or not entry.in_play),
        "basic_amending": float(query.is_basic and (entry.kind != "case" or not entry.in_play)),
    }
    if first.logit is not None:
        signals["reranker"] = min(first.logit, _SUREST_LOGIT) / 2
        signals["reranker_lead"] = _lead(first.logit, [c.logit for c in others if c.logit is not None])
    else:
        window = first.signals["shortlist"]
        signals["aside"] = max(window["aside"], window["commentary"])
        signals["unknown"] = query.unknown
        signals["short_book"] = float(len(index.windows) <= _SHORT_BOOK_WINDOWS)
    return signals


def confidence_of(signals: Signals, weights: Signals) -> float:
    confidence = chances([weigh(signals, weights), 0.0])[0] if signals else 0.0
    if "short_book" not in signals:
        return confidence
    # Keywords can vouch only for the part of a question whose words the book has.
    return min(confidence, 1 - signals["unknown"], 1.0 if signals["short_book"] else _MOST_ON_KEYWORDS)


def _lead(score: float, others: Sequence[float]) -> float:
    return min(score - pooled(others) if others else _WIDEST_LEAD, _WIDEST_LEAD) / 3
