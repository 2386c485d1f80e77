"""Search within one game: its index, the hobby's lexicon and, once they are ready, the models."""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from rules_index.errors import UmpireError
from rules_index.model.feedback import Feedback
from rules_index.model.rulebook import Rulebook
from rules_index.progress import Progress, silent
from rules_index.search.index import Index, open_index
from rules_index.search.lexicon import Lexicon, load_lexicon, read_additions
from rules_index.search.models import Models, load_models, why_absent
from rules_index.search.query import Query, read_question
from rules_index.search.ranking import Ranking, rank
from rules_index.search.recall import with_feedback
from rules_index.search.scorer import ModelScorer, Scorer
from rules_index.search.sections import asked_section
from rules_index.search.shortlist import Hints
from rules_index.search.vectors import open_vectors
from rules_index.search.weights import Weights, for_other_models, stock_weights
from rules_index.search.words import stems

Mode = Literal["full", "keywords"]

_PARTS_OF_A_TURN = frozenset(stems("phase segment step stage"))


@dataclass(frozen=True)
class Found:
    query: Query
    index: Index
    ranking: Ranking
    mode: Mode
    weights: Weights
    notices: tuple[str, ...] = ()


class Searcher:
    """Safe to ask from one thread while another prepares it."""

    def __init__(self, cache: Path, lexicon_folders: Sequence[Path] = ()) -> None:
        self._cache = cache
        self._lexicon_folders = lexicon_folders
        self._index: tuple[str, Index] | None = None
        self._models: Models | None = None
        self._scorer: tuple[Index, Scorer] | None = None
        self._absent = ""
        self._embedding = threading.Lock()

    @property
    def ready(self) -> bool:
        return self._models is not None

    def prepare(self, rulebook: Rulebook, progress: Progress = silent) -> None:
        index = self.index(rulebook)
        models = load_models(progress, fetch=True)
        if models is None:
            self._models, self._absent = None, why_absent()
            return
        try:
            # The models load outside Python's lock, so they can while chromadb is being imported.
            with ThreadPoolExecutor(1) as loader:
                loading = [loader.submit(model.load) for model in (models.embedder, models.reranker)]
                self._scorer_for(index, models, progress)
            for each in loading:
                each.result()
        except UmpireError as error:
            self._models, self._absent = None, error.message
        else:
            self._models, self._absent = models, ""

    def index(self, rulebook: Rulebook) -> Index:
        held = self._index
        if not held or held[0] != rulebook.stamp:
            held = self._index = rulebook.stamp, open_index(self._cache, rulebook)
        return held[1]

    def read(self, rulebook: Rulebook, question: str) -> Query:
        return read_question(question, self.index(rulebook), self._lexicon(rulebook))

    def _lexicon(self, rulebook: Rulebook) -> Lexicon:
        return load_lexicon(read_additions(self._lexicon_folders), rulebook.terms)

    def search(
        self,
        rulebook: Rulebook,
        question: str,
        *,
        situation: Sequence[str] = (),
        keywords_only: bool = False,
        wanted: int = 4,
        feedback: Sequence[Feedback] = (),
    ) -> Found:
        index, lexicon = self.index(rulebook), self._lexicon(rulebook)
        found = self._rank(rulebook, index, lexicon, question, situation, keywords_only, wanted)
        return replace(found, ranking=with_feedback(found.ranking, found.query, index, lexicon, feedback))

    def _rank(
        self,
        rulebook: Rulebook,
        index: Index,
        lexicon: Lexicon,
        question: str,
        situation: Sequence[str],
        keywords_only: bool,
        wanted: int,
    ) -> Found:
        query = read_question(question, index, lexicon)
        hints, weights = hints_for(rulebook, index, query, lexicon, situation), stock_weights()
        models = None if keywords_only else self._models
        if models:
            try:
                full = weights["full"] if models.stock else for_other_models(weights)
                ranking = rank(query, index, full, self._scorer_for(index, models), hints, wanted)
            except UmpireError as error:
                self._models, self._absent, models = None, error.message, None
        if models and models.stock:
            return Found(query, index, ranking, "full", weights["full"])
        plain = rank(query, index, weights["keywords"], None, hints, wanted)
        if models:
            return Found(
                query, index, _vouched_for(ranking, plain, weights["keywords"]), "full", weights["keywords"]
            )
        notices = (f"Searched on keywords only. {self._absent}",) if self._absent else ()
        return Found(query, index, plain, "keywords", weights["keywords"], notices)

    def _scorer_for(self, index: Index, models: Models, progress: Progress = silent) -> Scorer:
        """After a change to the documents or the layers, this embeds the passages that are new."""
        with self._embedding:
            if not self._scorer or self._scorer[0] is not index:
                vectors = open_vectors(self._cache / "vectors", index.readings, models.embedder, progress)
                self._scorer = index, ModelScorer(models, vectors)
            return self._scorer[1]


def _vouched_for(ranking: Ranking, plain: Ranking, weights: Weights) -> Ranking:
    """The calibration does not hold for other models, so they get that of keywords, where keywords agree."""
    agreed = ranking.best and plain.best and ranking.best[0].shows(plain.best[0])
    return replace(ranking, confidence=plain.confidence if agreed else weights.unsure)


def hints_for(
    rulebook: Rulebook, index: Index, query: Query, lexicon: Lexicon, situation: Sequence[str] = ()
) -> Hints:
    """`situation` holds the numbers or ids of cases, and words such as "Movement Phase" and "rain"."""
    said = (stems(each) for each in situation if not _families(rulebook, [each]))
    phrases = (tuple(word for word in phrase if word not in _PARTS_OF_A_TURN) for phrase in said)
    ruled_out = {rival for _, rivals in query.contrasts for rival in rivals}
    left_open = tuple(lexicon.names_of(phrase) for phrase in phrases if phrase and phrase not in ruled_out)
    section = asked_section(rulebook, index, query)
    return Hints(
        _families(rulebook, query.numbers),
        _families(rulebook, situation),
        left_open,
        section.id if section else None,
    )


def _families(rulebook: Rulebook, names: Iterable[str]) -> frozenset[str]:
    """The ids of the cases with these numbers or ids, and of their sub-cases."""
    names = list(names)
    cases = [case for name in names for case in rulebook.numbered(name)]
    cases += [rulebook.by_id[name] for name in names if name in rulebook.by_id]
    for case in cases:
        cases += rulebook.children(case)
    return frozenset(case.id for case in cases)
