"""Reading the finalists line by line, for the line that decides."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise

from rules_index.search.candidate import Candidate
from rules_index.search.judge import Judge
from rules_index.search.lexicon import Phrase
from rules_index.search.query import Query
from rules_index.search.quotes import choose_quote
from rules_index.search.signals import Comparison, Signals, mentions
from rules_index.search.weights import chances, either, weigh
from rules_index.search.windows import (
    body_of,
    excerpt_around,
    preamble_of,
    reading_of,
    with_leads,
    wording_of,
)

LINES_RERANKED = 2
WORDS_READ = 90
"""The reader is the dearest model, and finds no more in a whole excerpt than around its window."""
DEFINITION = 3.0
"""What it adds to a score to define the term that a "what is ...?" asks about."""
_UNLIKELY_ITEM = 0.03
_RIVAL_ITEM = -2.0
"""Lettered items run in parallel, so the one on another side, arm or weather is another rule."""
_SITUATION_LINE = 1.4
"""Of parallel lines, the one on the walkthrough's phase, side or weather is four times as likely."""


def read_lines(comparison: Comparison, candidates: Sequence[Candidate], judge: Judge | None) -> None:
    for candidate in candidates:
        candidate.lines = {
            at: {**comparison.of_line(candidate.entry, at), "in_window": float(at in candidate.core)}
            for at in candidate.excerpt
        }
    if judge:
        _read(comparison.query, candidates, judge)
        _rerank_lines(comparison.query, candidates, judge)


def quoted(
    comparison: Comparison,
    candidate: Candidate,
    weights: Signals,
    earlier: float,
    situation: Sequence[frozenset[Phrase]],
) -> Iterator[Candidate]:
    """The candidate with its quote. Each likely lettered item in it becomes a passage of its own."""
    entry = candidate.entry
    scores = {
        at: weigh(signals, weights)
        + DEFINITION * comparison.defines(entry, [at])
        + _RIVAL_ITEM * signals["rival"] * bool(entry.lines[at].case)
        + _SITUATION_LINE * bool(situation and mentions(body_of(entry, [at]), situation))
        for at, signals in candidate.lines.items()
    }
    by_line = dict(zip(scores, chances(list(scores.values())), strict=True))
    whole_list = _asks_for_list(comparison, candidate)
    if whole_list:
        by_line = {at: float(at == 0) for at in scores}
    items: dict[str | None, list[int]] = defaultdict(list)
    for at in scores:
        items[None if whole_list else entry.lines[at].case].append(at)
    shares = {item: sum(by_line[at] for at in own) for item, own in items.items()}
    for item, own in items.items():
        if shares[item] < min(_UNLIKELY_ITEM, max(shares.values())):
            continue
        above = with_leads(entry, own)
        branch = [at for at in scores if at in above or set(own).intersection(with_leads(entry, [at]))]
        quote = choose_quote(entry, {at: by_line[at] / shares[item] * (at in own) for at in branch})
        final = {
            "earlier": earlier + math.log(shares[item]),
            "reader": candidate.reader,
            "row": max(candidate.lines[at]["row"] for at in quote),
            "lines": either([scores[at] for at in own]),
            "line_reranker": max(candidate.lines[at].get("reranker", 0.0) for at in own),
        }
        yield replace(
            candidate,
            excerpt=branch,
            quote=quote,
            deciding=max(set(quote).intersection(own) or quote, key=by_line.__getitem__),
            signals={**candidate.signals, "final": final},
        )


def _asks_for_list(comparison: Comparison, candidate: Candidate) -> bool:
    """Whether the question names a list of lettered items, and nothing in any one of them."""
    entry = candidate.entry
    if 0 not in candidate.lines or entry.lines[0].role != "subheading" or not entry.lines[-1].case:
        return False
    title = comparison.share(entry.lines[0].text)
    return title > 0 and title == comparison.share(*(line.text for line in entry.lines))


def _rerank_lines(query: Query, finalists: Sequence[Candidate], judge: Judge) -> None:
    places = [
        (candidate, at)
        for candidate in finalists
        for at in heapq.nlargest(LINES_RERANKED, candidate.lines, key=partial(_promise, candidate))
    ]
    logits = judge.relevance(query.glossed, [reading_of(candidate.entry, [at]) for candidate, at in places])
    if not logits:
        return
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
    texts, stretches = [], []
    for candidate in finalists:
        entry = candidate.entry
        places = [at for at in excerpt_around(entry, candidate.core, WORDS_READ) if at in candidate.lines]
        pieces = [preamble_of(entry), *(wording_of(entry, at) for at in places)]
        texts.append(" ".join(pieces))
        stretches.append((candidate, places, list(accumulate(len(piece) + 1 for piece in pieces))))
    for (candidate, places, stops), (_, spans) in zip(
        stretches, judge.read(query.glossed, texts), strict=False
    ):
        shares = chances([logit / 2 for _, _, logit in spans])
        for at, (start, stop) in zip(places, pairwise(stops), strict=True):
            candidate.lines[at]["reader"] = sum(
                share
                for (first, last, _), share in zip(spans, shares, strict=True)
                if first < stop and last > start
            )
        answers = [logit for _, last, logit in spans if last > stops[0]]
        candidate.reader = max(answers, default=-8.0) / 8
