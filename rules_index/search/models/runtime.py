"""What a runtime does for a model, be it onnxruntime or torch."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from tokenizers import Encoding

Floats: TypeAlias = "NDArray[np.float32]"


class Relevance(NamedTuple):
    """What a reranker makes of one text."""

    logit: float
    """The higher, the likelier that the text answers. The tuned model gives "none of these" a logit of 0."""
    tokens: Sequence[tuple[int, float]] = ()
    """From the tuned model only: the character at which each token ends, and its logit."""

    def of_span(self, start: int, stop: int) -> float | None:
        """The logit that these characters decide the question. None if the model did not read them."""
        logits = [logit for end, logit in self.tokens if start < end <= stop]
        return sum(logits) / len(logits) if logits else None


class Runtime(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats: ...

    def score(self, question: str, texts: Sequence[str]) -> list[Relevance]: ...


def to_relevance(logits: Sequence[float], pair: "Encoding") -> Relevance:
    """From a reranker's output for a question and a text: one logit, or one for each token."""
    tokens = zip(pair.offsets, pair.sequence_ids, logits, strict=False)
    return Relevance(logits[0], [(end, logit) for (_, end), side, logit in tokens if side == 1])
