"""The models, as ranking uses them."""

from collections.abc import Sequence
from typing import Protocol

from rules_index.search.models import Models
from rules_index.search.models.runtime import Relevance
from rules_index.search.vectors import Vectors


class Scorer(Protocol):
    def similarities(self, question: str) -> Sequence[float]:
        """Of the question to each window."""

    def relevance(self, question: str, texts: Sequence[str]) -> Sequence[Relevance]:
        """What the reranker makes of each text."""


class ModelScorer:
    def __init__(self, models: Models, vectors: Vectors) -> None:
        self.models = models
        self._vectors = vectors

    def similarities(self, question: str) -> Sequence[float]:
        vector = self.models.embedder.embed_question(question)
        return [float(each) for each in self._vectors.similarities(vector)]

    def relevance(self, question: str, texts: Sequence[str]) -> Sequence[Relevance]:
        return self.models.reranker.score(question, texts)
