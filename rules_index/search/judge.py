"""The models, as ranking uses them."""

from collections.abc import Sequence
from typing import Protocol

from rules_index.search.models import Models
from rules_index.search.vectors import Vectors

Spans = Sequence[tuple[int, int, float]]
"""Where the reader would place the answer, in characters, and each place's logit."""


class Judge(Protocol):
    """A judge that lacks one of the models returns nothing in its place."""

    def similarities(self, question: str) -> Sequence[float]:
        """Of the question to each window."""

    def relevance(self, question: str, texts: Sequence[str]) -> Sequence[float]:
        """The cross-encoder's logit for each text."""

    def read(self, question: str, texts: Sequence[str]) -> Sequence[tuple[float, Spans]]:
        """For each text, the logit that it holds no answer, and the likeliest answers."""


class ModelJudge:
    def __init__(self, models: Models, vectors: Vectors) -> None:
        self.models = models
        self._vectors = vectors

    def similarities(self, question: str) -> Sequence[float]:
        return [
            float(each) for each in self._vectors.similarities(self.models.embedder.embed_question(question))
        ]

    def relevance(self, question: str, texts: Sequence[str]) -> Sequence[float]:
        return self.models.reranker.score(question, texts)

    def read(self, question: str, texts: Sequence[str]) -> Sequence[tuple[float, Spans]]:
        return self.models.reader.read_all(question, texts) if self.models.reader else []
