"""The two models as search uses them, whichever runtime does the arithmetic."""

from collections.abc import Callable, Sequence
from threading import Lock

from rules_index.progress import Progress, silent
from rules_index.search.models.prepared import Manifest
from rules_index.search.models.runtime import Floats, Relevance, Runtime

_TEXTS_PER_REPORT = 32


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
    def score(self, question: str, texts: Sequence[str]) -> list[Relevance]:
        return self.load().score(_encodable(question), [_encodable(text) for text in texts]) if texts else []


def _encodable(text: str) -> str:
    """A terminal in the wrong encoding yields lone surrogates, which tokenizers refuse."""
    return text.encode("utf-8", "replace").decode("utf-8")
