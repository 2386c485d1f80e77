"""The three models as search uses them, whichever runtime does the arithmetic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Protocol, TypeAlias

from rules_index.progress import Progress, silent
from rules_index.search.models.choice import Choice, Role
from rules_index.search.models.prepared import ORIGINAL, Manifest

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.float32]"
Span: TypeAlias = tuple[int, int, float]
"""Where an answer starts and ends in a text, in characters, and its logit."""

_TEXTS_PER_REPORT = 32
_SPANS = 10
_LONGEST_SPAN = 40


@dataclass(frozen=True)
class Marks:
    """What a reader makes of one text."""

    logits: Floats
    """A row for each token: how likely the answer is to start there, and to end there."""
    offsets: list[tuple[int, int] | None]
    """Each token's characters in the text; None for the question's tokens and the special ones."""


class Runtime(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats: ...

    def score(self, question: str, texts: Sequence[str]) -> list[float]: ...

    def mark(self, question: str, texts: Sequence[str]) -> list[Marks]: ...


class Model:
    """Loads on first use, once, from whichever thread comes first."""

    def __init__(self, manifest: Manifest, start: Callable[[], Runtime]) -> None:
        self.name = manifest.name
        self._manifest = manifest
        self._start = start
        self._runtime: Runtime | None = None
        self._starting = Lock()

    def load(self) -> Runtime:
        with self._starting:
            if self._runtime is None:
                self._runtime = self._start()
            return self._runtime


class Embedder(Model):
    def embed(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        """A vector of length one for each passage."""
        import numpy as np

        parts = []
        for done in range(0, len(texts), _TEXTS_PER_REPORT):
            progress("Indexing passages", done, len(texts))
            parts.append(self._embed(self._manifest.passage_prompt, texts[done : done + _TEXTS_PER_REPORT]))
        progress("Indexing passages", len(texts), len(texts))
        return np.concatenate(parts) if parts else np.zeros((0, 0), np.float32)

    def embed_question(self, text: str) -> Floats:
        vector: Floats = self._embed(self._manifest.question_prompt, [text])[0]
        return vector

    def _embed(self, prompt: str, texts: Sequence[str]) -> Floats:
        import numpy as np

        vectors = self.load().embed([prompt + _encodable(text) for text in texts])
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)


class Reranker(Model):
    def score(self, question: str, texts: Sequence[str]) -> list[float]:
        """A logit for each text: the higher, the likelier that it answers the question."""
        return self.load().score(_encodable(question), [_encodable(text) for text in texts]) if texts else []


class Reader(Model):
    def read_all(self, question: str, texts: Sequence[str]) -> list[tuple[float, list[Span]]]:
        """For each text, the logit that it holds no answer, and the likeliest answers in it, best first."""
        marked = self.load().mark(_encodable(question), [_encodable(text) for text in texts])
        return [(float(marks.logits[0].sum()), best_spans(marks)) for marks in marked]


def best_spans(marks: Marks) -> list[Span]:
    import numpy as np

    places = [offset for offset in marks.offsets if offset]
    starts, ends = marks.logits[[offset is not None for offset in marks.offsets]].T
    every = np.ones((len(places), len(places)), bool)
    firsts, lasts = np.nonzero(np.triu(every) & ~np.triu(every, _LONGEST_SPAN))
    logits = starts[firsts] + ends[lasts]
    return [
        (places[firsts[i]][0], places[lasts[i]][1], float(logits[i])) for i in np.argsort(-logits)[:_SPANS]
    ]


def start_runtime(role: Role, folder: Path, manifest: Manifest) -> Runtime:
    if manifest.fallback:
        from rules_index.search.models.original import Original

        return Original(role, folder / ORIGINAL)
    from rules_index.search.models.exported import Exported

    return Exported(folder, manifest.max_tokens)


def will_start(choice: Choice, manifest: Manifest) -> bool:
    """Sound files may still be of no use, if they were carried here from a newer onnxruntime."""
    try:
        start_runtime(choice.role, choice.folder, manifest)
    except Exception:
        return False
    return True


def _encodable(text: str) -> str:
    """A terminal in the wrong encoding yields lone surrogates, which tokenizers refuse."""
    return text.encode("utf-8", "replace").decode("utf-8")
