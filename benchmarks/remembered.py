"""The models' scores kept on disk by their input, since fitting asks for the same ones many times over."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from rules_index.cache import stamp_of
from rules_index.search.models import Models
from rules_index.search.models.runtime import Relevance


class Memory:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=60)
        self._database.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS scores (key TEXT PRIMARY KEY, value BLOB)"
        )

    def recall(
        self, about: object, texts: Sequence[str], work_out: Callable[[list[str]], Sequence[Any]]
    ) -> list[Any]:
        keys = {text: stamp_of(about, text) for text in texts}
        select = "SELECT value FROM scores WHERE key = ?"
        known = {text: row[0] for text, key in keys.items() for row in self._database.execute(select, [key])}
        if new := [text for text in keys if text not in known]:
            known.update(zip(new, map(msgspec.msgpack.encode, work_out(new)), strict=True))
            with self._database:
                self._database.executemany(
                    "REPLACE INTO scores VALUES (?, ?)", [(keys[t], known[t]) for t in new]
                )
        return [msgspec.msgpack.decode(known[text]) for text in texts]


class RememberingScorer:
    def __init__(self, models: Models, memory: Memory, readings: Sequence[str]) -> None:
        self._models, self._memory = models, memory
        embedder = models.embedder
        stored = memory.recall(
            embedder.name, readings, lambda new: [v.tobytes() for v in embedder.embed(new)]
        )
        self._vectors = np.array([np.frombuffer(vector, np.float32) for vector in stored])

    def similarities(self, question: str) -> Sequence[float]:
        embedder = self._models.embedder
        [vector] = self._memory.recall(
            (embedder.name, "question"), [question], lambda _: [embedder.embed_question(question).tobytes()]
        )
        return (self._vectors @ np.frombuffer(vector, np.float32)).tolist()

    def relevance(self, question: str, texts: Sequence[str]) -> Sequence[Relevance]:
        reranker = self._models.reranker
        stored = self._memory.recall(
            (reranker.name, question), texts, lambda new: reranker.score(question, new)
        )
        return [Relevance(*each) for each in stored]
