"""What goes before the ranker's first passage: a ruling on the very question, or an unmerged amendment.

The ranker's confidence is in the passage that it chose, so one that is moved first gets its own.
"""

from collections.abc import Sequence
from dataclasses import replace

from assistant.answer.passages import case_of
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Rulebook
from rules_index.search.candidate import Candidate
from rules_index.search.ranking import FINALISTS, Ranking
from rules_index.search.windows import text_of

_SAME_QUESTION = 0.75
"""The confidence in a ruling whose question has the player's words. It is Likely, and no Answer, because
the ruling may rest on circumstances that the player did not state."""
_AMENDMENT_DECIDES = 0.5
"""The share of a rule's confidence that passes to its unmerged amendment, which may change only a part."""
_FEWEST_TELLING_WORDS = 3
_REWRITING = ("change", "correction", "deletion")


def with_ruling_first(question: str, ranking: Ranking) -> Ranking:
    """A ruling on this very question goes before the rule, though not before the player's own word."""
    best = ranking.best
    rulings = [each for each in best if each.entry.kind == "ruling" and each.entry.in_play]
    if not rulings or best[0].chosen_for or best[0].entry.kind == "house":
        return ranking
    from rules_index.compile.questions import ask_the_same, telling_words  # slow to import

    asked = telling_words(question)
    same = [each for each in rulings if ask_the_same(asked, telling_words(each.entry.context))]
    if not same or len(asked) < _FEWEST_TELLING_WORDS:
        return ranking
    own = ranking.confidence if best[0] in same else 0.0
    return replace(
        ranking,
        best=sorted(best, key=lambda each: each not in same),
        confidence=max(own, _SAME_QUESTION),
        section=None,
    )


def superseding(rulebook: Rulebook, best: Sequence[Candidate]) -> Amendment | None:
    """The unmerged amendment that changes the first quote, or changes its case and was found too."""
    first = best[0]
    case = case_of(rulebook, first.entry, first.deciding) if first.entry.kind == "case" else None
    if first.entry.kind != "amendment" and not (case and case.amendments):
        return None
    found = {each.entry.id for each in best[:FINALISTS] if each.entry.kind == "amendment"}
    rivals = (
        each for each in (case.unmerged if case else ()) if each.kind in _REWRITING and each.id in found
    )
    quote = text_of(first.entry, first.quote)
    return rulebook.superseded_by(case.id if case else first.entry.id, quote) or next(rivals, None)


def with_amendment_first(amendment: Amendment, ranking: Ranking) -> Ranking:
    """The amendment that supersedes the first passage goes before it, if it was found at all."""
    best = sorted(
        ranking.best, key=lambda each: (each.entry.kind, each.entry.id) != ("amendment", amendment.id)
    )
    return replace(ranking, best=best, confidence=ranking.confidence * _AMENDMENT_DECIDES)
