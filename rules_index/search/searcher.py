"""Search within one game: its index, the hobby's lexicon and, once they are ready, the models."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rules_index.model.rulebook import Rulebook
from rules_index.progress import Progress, silent
from rules_index.search.index import Index, open_index
from rules_index.search.lexicon import load_lexicon, read_additions
from rules_index.search.query import Query, read_question
from rules_index.search.ranking import Hints, Judge, Ranking, rank
from rules_index.search.weights import Weights, stock_weights

Mode = Literal["full", "keywords"]


@dataclass(frozen=True)
class Found:
    query: Query
    index: Index
    ranking: Ranking
    mode: Mode
    weights: Weights
    calibrated: bool = True
    notices: tuple[str, ...] = ()


class Searcher:
    def __init__(self, cache: Path, lexicon_folders: Sequence[Path] = ()) -> None:
        self._cache = cache
        self._lexicon_folders = lexicon_folders
        self._index: tuple[str, Index] | None = None
        self.ready = False

    def prepare(self, rulebook: Rulebook, progress: Progress = silent) -> None:
        self.index(rulebook)

    def index(self, rulebook: Rulebook) -> Index:
        held = self._index
        if not held or held[0] != rulebook.stamp:
            held = self._index = rulebook.stamp, open_index(self._cache, rulebook)
        return held[1]

    def search(
        self, rulebook: Rulebook, question: str, *, situation: Sequence[str] = (), keywords_only: bool = False, wanted: int = 4
    ) -> Found:
        index = self.index(rulebook)
        query = read_question(question, index, load_lexicon(read_additions(self._lexicon_folders), rulebook.terms))
        judge: Judge | None = None
        mode: Mode = "full" if judge else "keywords"
        weights = stock_weights()[mode]
        hints = hints_for(rulebook, query, situation)
        return Found(query, index, rank(query, index, weights, judge, hints, wanted), mode, weights)


def hints_for(rulebook: Rulebook, query: Query, situation: Sequence[str] = ()) -> Hints:
    return Hints(_families(rulebook, query.numbers), _families(rulebook, situation))


def _families(rulebook: Rulebook, names: Iterable[str]) -> frozenset[str]:
    """The ids of the cases with these numbers or ids, and of their sub-cases."""
    cases = [case for name in names for case in rulebook.numbered(name) or [rulebook.by_id.get(name)] if case]
    for case in cases:
        cases += rulebook.children(case)
    return frozenset(case.id for case in cases)
