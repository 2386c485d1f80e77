"""Bringing the player's verdicts on earlier answers to bear on the same question in other words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_index.model.feedback import Feedback
from rules_index.search.candidate import Candidate
from rules_index.search.index import Index
from rules_index.search.lexicon import Lexicon
from rules_index.search.query import Query, Topic, read_question
from rules_index.search.ranking import Ranking
from rules_index.search.windows import GAP, excerpt_around, text_of

_SAME_QUESTION = 0.95
"""Each question has this share of the other's words, by their rarity and in any wording."""
_LIKE_QUESTION = 0.5
_LIKE_WITHIN = 4
"""A question that is only like the earlier one must itself find the passage among this many."""
_SAME_CONFIDENCE, _LIKE_CONFIDENCE, _RUNNER_UP_CONFIDENCE = 0.99, 0.8, 0.35
"""The last is how often the second passage is right when the first is wrong."""
_ASKS_FOR = re.compile(r"\b(?:how (?:many|much|far|long)|when|where|who|why)\b|\bnot?\b|n['’]t\b", re.IGNORECASE)
"""With the same subjects, "when may cavalry charge?" and "how far may cavalry charge?" are two questions."""


def with_feedback(
    ranking: Ranking, query: Query, index: Index, lexicon: Lexicon, feedback: Sequence[Feedback]
) -> Ranking:
    """The ranking with the passage that the player chose first, and those that they called wrong last."""
    alike = [(likeness(query, read_question(each.question, index, lexicon)), each) for each in feedback]
    # The closest question, and of equals the latest verdict, is applied last.
    for share, verdict in sorted(alike, key=lambda pair: pair[0]):
        passage = _locate(verdict, index) if share >= _LIKE_QUESTION else None
        if passage is None:
            continue
        same = [each for each in ranking.best if each.entry is passage.entry and {*each.quote} & {*passage.quote}]
        if not verdict.right:
            ranking = _demoted(ranking, same) if share >= _SAME_QUESTION else ranking
        elif share >= _SAME_QUESTION or any(each.shows(passage) for each in ranking.best[:_LIKE_WITHIN]):
            least = _SAME_CONFIDENCE if share >= _SAME_QUESTION else _LIKE_CONFIDENCE
            agreed = ranking.confidence if ranking.best[:1] and ranking.best[0] in same else 0.0
            others = [each for each in ranking.best if not each.shows(passage)]
            ranking = replace(ranking, best=[passage, *others], confidence=max(least, agreed))
    return ranking


def likeness(first: Query, second: Query) -> float:
    """From 0 to 1. It is 0 if they name different sides, weathers, figures or cases."""
    if _rivals(first, second) or _rivals(second, first) or first.numbers != second.numbers:
        return 0.0
    shared = min(_covered(first.topics, second.topics), _covered(second.topics, first.topics))
    asked = [{word.lower()[-1:] == "t" or word.lower() for word in _ASKS_FOR.findall(q.text)} for q in (first, second)]
    return shared if asked[0] == asked[1] else min(shared, _LIKE_QUESTION)


def _covered(topics: Sequence[Topic], others: Sequence[Topic]) -> float:
    said = {wording for other in others for wording in (*other.wordings, other.word)}
    held = sum(topic.weight for topic in topics if not said.isdisjoint((*topic.wordings, topic.word)))
    return held / (sum(topic.weight for topic in topics) or 1.0)


def _rivals(first: Query, second: Query) -> bool:
    figures = [{topic.word for topic in query.topics if topic.word.isdigit()} for query in (first, second)]
    named = {wording for wordings, _ in second.contrasts for wording in wordings}
    return (all(figures) and figures[0] != figures[1]) or any(rivals & named for _, rivals in first.contrasts)


def _demoted(ranking: Ranking, wrong: Sequence[Candidate]) -> Ranking:
    best = [*(each for each in ranking.best if each not in wrong), *wrong]
    if not wrong or ranking.best[0] not in wrong:
        return replace(ranking, best=best)
    return replace(ranking, best=best, confidence=min(ranking.confidence, _RUNNER_UP_CONFIDENCE), section=None)


def _locate(verdict: Feedback, index: Index) -> Candidate | None:
    """The passage around the verdict's words, if a document in play still has them."""
    wanted = verdict.quote.replace(GAP, "").split()
    opening = " ".join(wanted)
    found = []
    for at, window in enumerate(index.windows):
        entry = index.entries[window.entry]
        for start in window.lines:
            if entry.in_play and opening.startswith(entry.lines[start].text):
                runs = (range(start, stop) for stop in range(start + 1, len(entry.lines) + 1))
                if quote := next((run for run in runs if text_of(entry, run).split() == wanted), None):
                    excerpt = excerpt_around(entry, quote)
                    found.append(
                        Candidate(at, entry, quote, excerpt, 0.0, deciding=start, quote=quote, chosen_for=verdict.question)
                    )
    return max(found, key=lambda each: verdict.passage in (each.entry.case, each.entry.id), default=None)
