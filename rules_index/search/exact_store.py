"""Vectors in one numpy array, searched exactly. It serves where chromadb is not installed."""

from collections.abc import Mapping
from typing import Self

import numpy as np

from rules_index.search.models.runtime import Floats

_STORED_AS = "<f4"


class ExactStore:
    FORMAT = "exact-1"

    def __init__(self, files: dict[str, bytes] | None) -> None:
        """Open what `pack` gave, or start empty."""
        self._keys: list[str] = []
        self._rows: Floats = np.zeros((0, 0), np.float32)
        if files and files["keys"]:
            self._keys = files["keys"].decode().split()
            self._rows = np.frombuffer(files["rows"], _STORED_AS).reshape(len(self._keys), -1)

    def fill(self, vectors: Mapping[str, Floats]) -> Self:
        self._keys, self._rows = list(vectors), np.array(list(vectors.values()), np.float32)
        return self

    def nearest(self, vector: Floats, count: int) -> dict[str, float]:
        cosines = self._rows @ vector
        return {self._keys[row]: float(cosines[row]) for row in np.argsort(-cosines)[:count]}

    def contents(self) -> dict[str, Floats]:
        return dict(zip(self._keys, self._rows, strict=True))

    def pack(self) -> dict[str, bytes]:
        return {"keys": " ".join(self._keys).encode(), "rows": self._rows.astype(_STORED_AS).tobytes()}

    def close(self) -> None:
        """It holds nothing but memory."""
