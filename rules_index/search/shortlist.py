"""The first stage of ranking: the windows worth a closer look, by keywords, vectors and structure."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules_index.search.candidate import Candidate, sort_by_stage
from rules_index.search.entries import Entry
from rules_index.search.index import Index
from rules_index.search.lexicon import Phrase
from rules_index.search.scorer import Scorer
from rules_index.search.signals import Comparison, Signals, mentions
from rules_index.search.structure import structure_signals
from rules_index.search.vectors import NEAREST
from rules_index.search.windows import excerpt_around, reading_of

BY_KEYWORDS = 30
BY_MEANING = 20
_HINTED = 6

# Too few questions show these to learn them from. In the units of a score, 0.7 doubles the odds.
_NAMED_CASE = 4.0
_OPENS_ASKED_SECTION = 8.0
_ASKED_FOR_ASIDE = 2.0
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
    section: str | None = None
    """The id of the section that the question asks to have explained."""


def shortlist(
    comparison: Comparison,
    index: Index,
    weights: Signals,
    scorer: Scorer | None,
    hints: Hints,
    wanted: int = 0,
) -> list[Candidate]:
    """Some forty windows, best first; more if many passages are `wanted`, as by a judge."""
    query = comparison.query
    keywords: Counter[int] = Counter()
    for topic in query.topics:
        keywords.update(topic.windows)
    meaning = _standardised(scorer.similarities(query.glossed) if scorer else ())
    closest = heapq.nlargest(max(BY_MEANING, wanted), range(len(meaning)), key=meaning.__getitem__)
    windows = enumerate(index.windows) if hints.named else ()
    hinted = [at for at, w in windows if hints.named & _cases(index.entries[w.entry], w.lines)]
    hinted = heapq.nlargest(_HINTED, hinted, key=keywords.__getitem__)
    opening = index.opening_of(hints.section) if hints.section else []
    strongest = max(keywords.values(), default=1)
    candidates = []
    for at in dict.fromkeys(
        (*opening, *hinted, *(at for at, _ in keywords.most_common(max(BY_KEYWORDS, wanted))), *closest)
    ):
        window = index.windows[at]
        entry = index.entries[window.entry]
        excerpt = excerpt_around(entry, window.lines)
        signals = comparison.of_window(entry, window.lines, excerpt) | structure_signals(
            comparison, index, window
        )
        signals["keywords"] = keywords[at] / strongest
        around = [n for n in (at - 2, at - 1, at + 1, at + 2) if 0 <= n < len(index.windows)]
        signals["keywords_around"] = sum(keywords[n] for n in around) / 4 / strongest
        if closest:
            signals["meaning"] = meaning[at] / 2
        bonus = _bonus(entry, window.lines, hints) + _OPENS_ASKED_SECTION * (at in opening)
        if comparison.wants_aside:
            bonus += _ASKED_FOR_ASIDE * max(signals["aside"], signals["commentary"])
            signals["aside"] = signals["commentary"] = 0.0
        candidates.append(Candidate(at, entry, window.lines, excerpt, bonus, {"shortlist": signals}))
    sort_by_stage(candidates, "shortlist", weights)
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
