"""Reading the finalists line by line, for the line that decides."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_index.search.candidate import Candidate
from rules_index.search.lexicon import Phrase
from rules_index.search.quotes import choose_quote
from rules_index.search.signals import DEFINITION, Comparison, Signals, mentions
from rules_index.search.weights import chances, pooled, weigh
from rules_index.search.windows import body_of, with_leads

_FARTHEST_BEHIND = 6.0
"""A line or a window that trails the best by this many logits is as unlikely as any."""
_UNLIKELY_ITEM = 0.03
_RIVAL_ITEM = -2.0
"""Lettered items run in parallel, so the one on another side, arm or weather is another rule."""
_SITUATION_LINE = 1.4
"""Of parallel lines, the one on the walkthrough's phase, side or weather is four times as likely."""


def read_lines(comparison: Comparison, candidate: Candidate, reranked: Sequence[Candidate]) -> None:
    """Give each line of the excerpt its signals, among them what the reranker made of it and its window."""
    candidate.lines = {
        at: {**comparison.of_line(candidate.entry, at), "in_window": float(at in candidate.core)}
        for at in candidate.excerpt
    }
    if not candidate.line_logits:
        return
    homes = {at: each for each in reranked if each.entry is candidate.entry for at in each.line_logits}
    for at, signals in candidate.lines.items():
        if home := homes.get(at):
            behind = home.line_logits[at] - pooled(list(home.line_logits.values()))
            signals["reranker"] = max(behind, -_FARTHEST_BEHIND) / 2
            signals["window"] = max(home.score - candidate.score, -_FARTHEST_BEHIND) / 2
        else:
            signals["unread"] = 1.0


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
            "row": max(candidate.lines[at]["row"] for at in quote),
            "lines": pooled([scores[at] for at in own]),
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
