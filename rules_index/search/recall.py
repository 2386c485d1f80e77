"""Bringing the player's verdicts on earlier answers to bear on the same question in other words.

Words alone cannot tell a rewording from a near miss: "may I move out of a zone?" has all the subjects of
"may I move into a zone?". So only the very same question makes the player's passage the Answer. For any
other it only comes first, and the answer shows which question it was chosen for.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from msgspec import structs

from rules_index.model.feedback import Feedback
from rules_index.search.candidate import Candidate
from rules_index.search.index import Index
from rules_index.search.keywords import Keywords
from rules_index.search.lexicon import Lexicon
from rules_index.search.query import Query, Topic, read_question
from rules_index.search.ranking import Ranking
from rules_index.search.windows import excerpt_around, text_of

_SAME_SUBJECTS = 0.95
"""Each question has this share of the other's words, by their rarity and in any wording."""
_LIKE = 0.2
_LIKE_WITHIN = 4
_LIKE_UNLESS_SURE = 0.7
"""A question that is only like the earlier one must be in doubt, and have the passage near its top."""
_IDENTICAL_CONFIDENCE, _SAME_SUBJECTS_CONFIDENCE, _LIKE_CONFIDENCE = 0.99, 0.7, 0.5
_RUNNER_UP_CONFIDENCE = 0.34
"""How often the second passage is right when the first is wrong."""
_ARTICLES = frozenset({"a", "an", "the", "my", "our"})
_ASKS_FOR = re.compile(r"\b(?:how (?:many|much|far|long)|when|where|who|why)\b", re.IGNORECASE)
"""With the same subjects, "when may cavalry charge?" and "how far may cavalry charge?" are two questions."""

_earlier: WeakKeyDictionary[Keywords, tuple[Lexicon, dict[str, Query]]] = WeakKeyDictionary()
"""The verdicts' questions as they were read against an index's keywords, for as long as that is in use."""


def with_feedback(
    ranking: Ranking, query: Query, index: Index, lexicon: Lexicon, feedback: Sequence[Feedback]
) -> Ranking:
    """The ranking with the passage that the player chose first, and those that they called wrong last."""
    earlier = [(_read_once(each.question, index, lexicon), each) for each in feedback]
    alike = [(likeness(query, asked), _bare(query) == _bare(asked), each) for asked, each in earlier]
    own = ranking
    # The closest question, and of equals the latest verdict, is applied last.
    for share, identical, verdict in sorted(alike, key=lambda each: each[:2]):
        same_subjects = identical or share >= _SAME_SUBJECTS
        applies = same_subjects or (verdict.right and share >= _LIKE)
        passage = _locate(verdict, index) if applies else None
        if passage is None:
            continue
        if not verdict.right:
            ranking = _demoted(ranking, passage)
        elif same_subjects or _would_serve(own, passage):
            agreed = own.confidence if own.best and own.best[0].shows(passage) else 0.0
            reworded = _SAME_SUBJECTS_CONFIDENCE if same_subjects else _LIKE_CONFIDENCE
            confidence = max(_IDENTICAL_CONFIDENCE if identical else reworded, agreed)
            others = [each for each in ranking.best if not each.shows(passage)]
            ranking = replace(ranking, best=[passage, *others], confidence=confidence)
    return ranking


def _read_once(question: str, index: Index, lexicon: Lexicon) -> Query:
    """An earlier question, read again only when the documents or the lexicon have changed."""
    held = _earlier.get(index.keywords)
    if not held or held[0] is not lexicon:
        held = _earlier[index.keywords] = lexicon, {}
    queries = held[1]
    if question not in queries:
        query = read_question(question, index, lexicon)
        # The scores by window are most of a query's size, and no comparison needs them.
        topics = tuple(structs.replace(topic, windows={}) for topic in query.topics)
        queries[question] = structs.replace(query, topics=topics)
    return queries[question]


def _would_serve(ranking: Ranking, passage: Candidate) -> bool:
    """Whether the question's own ranking is in doubt, and has the passage near its top."""
    near = any(each.shows(passage) for each in ranking.best[:_LIKE_WITHIN])
    return near and ranking.confidence < _LIKE_UNLESS_SURE


def _bare(query: Query) -> list[str]:
    return [word for word in query.stems if word not in _ARTICLES]


def likeness(first: Query, second: Query) -> float:
    """From 0 to 1. It is 0 if they name different sides, weathers, figures or cases."""
    if _rivals(first, second) or _rivals(second, first) or first.numbers != second.numbers:
        return 0.0
    shared = min(_covered(first.topics, second.topics), _covered(second.topics, first.topics))
    asked = [set(_ASKS_FOR.findall(query.text.lower())) for query in (first, second)]
    return shared if asked[0] == asked[1] else min(shared, _LIKE)


def _covered(topics: Sequence[Topic], others: Sequence[Topic]) -> float:
    said = {wording for other in others for wording in (*other.wordings, other.word)}
    held = sum(topic.weight for topic in topics if not said.isdisjoint((*topic.wordings, topic.word)))
    return held / (sum(topic.weight for topic in topics) or 1.0)


def _rivals(first: Query, second: Query) -> bool:
    figures = [{topic.word for topic in query.topics if topic.word.isdigit()} for query in (first, second)]
    named = {wording for wordings, _ in second.contrasts for wording in wordings}
    return (all(figures) and figures[0] != figures[1]) or any(rivals & named for _, rivals in first.contrasts)


def _demoted(ranking: Ranking, passage: Candidate) -> Ranking:
    wrong = [
        each for each in ranking.best if each.entry is passage.entry and {*each.quote} & {*passage.quote}
    ]
    best = [*(each for each in ranking.best if each not in wrong), *wrong]
    if not wrong or ranking.best[0] not in wrong:
        return replace(ranking, best=best)
    return replace(
        ranking, best=best, confidence=min(ranking.confidence, _RUNNER_UP_CONFIDENCE), section=None
    )


def _locate(verdict: Feedback, index: Index) -> Candidate | None:
    """The passage around the verdict's words, if a document in play still has them."""
    wanted = verdict.quote.split()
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
                        Candidate(
                            at,
                            entry,
                            quote,
                            excerpt,
                            0.0,
                            deciding=start,
                            quote=quote,
                            chosen_for=verdict.question,
                        )
                    )
    return max(found, key=lambda each: verdict.passage in (each.entry.case, each.entry.id), default=None)
