"""A game's passages as vectors, stored and searched by chromadb, or by numpy where that is not installed.

Each set of passages has an index of its own, built afresh and kept in the cache as one checksummed file.
Vectors are keyed by their text, so a new index takes all it can from the earlier ones.
"""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from rules_index import cache
from rules_index.progress import Progress, silent
from rules_index.search.models.installed import has_chromadb
from rules_index.search.models.runtime import Floats
from rules_index.search.models.serving import Embedder

if TYPE_CHECKING:
    from rules_index.search.exact_store import ExactStore
    from rules_index.search.vector_store import VectorStore

Store: TypeAlias = "VectorStore | ExactStore"

NEAREST = 1000
_KEPT = 3
"""Indexes kept for a game, so that switching a layer and back again builds nothing."""


class Vectors:
    def __init__(self, store: Store, keys: list[str]) -> None:
        self._store = store
        self._keys = keys

    def similarities(self, question: Floats) -> Floats:
        """The cosine of each text to the question. Those past the nearest thousand share the last one's."""
        import numpy as np

        nearest = self._store.nearest(question, min(NEAREST, len(self._keys))) if self._keys else {}
        floor = min(nearest.values(), default=0.0)
        return np.array([nearest.get(key, floor) for key in self._keys], np.float32)


def open_vectors(
    folder: Path, texts: Sequence[str], embedder: Embedder, progress: Progress = silent
) -> Vectors:
    """The index of these texts, embedding only those that the folder has not seen."""
    keys = [blake2b(text.encode("utf-8", "replace"), digest_size=10).hexdigest() for text in texts]
    wanted = dict(zip(keys, texts, strict=True))
    maker = cache.stamp_of(embedder.name, _kind_of_store().FORMAT)
    path = folder / f"{maker}-{cache.stamp_of(sorted(wanted))}.vectors"
    if store := _open(path):
        return Vectors(store, keys)
    vectors = _salvage(folder, maker, list(wanted))
    if new := [key for key in wanted if key not in vectors]:
        vectors.update(zip(new, embedder.embed([wanted[key] for key in new], progress), strict=True))
    return Vectors(_build(path, vectors), keys)


def _kind_of_store() -> "type[Store]":
    if has_chromadb():
        from rules_index.search.vector_store import VectorStore

        return VectorStore
    from rules_index.search.exact_store import ExactStore

    return ExactStore


def _open(path: Path) -> "Store | None":
    if files := cache.load(path, path.stem, dict[str, bytes]):
        with suppress(Exception):  # chromadb reports a full disk in several ways
            return _kind_of_store()(files)
    return None


def _salvage(folder: Path, maker: str, keys: list[str]) -> dict[str, Floats]:
    vectors: dict[str, Floats] = {}
    with suppress(OSError):
        for path in folder.glob(f"{maker}-*.vectors"):
            if len(vectors) < len(keys) and (store := _open(path)):
                held = store.contents()
                store.close()
                vectors.update({key: held[key] for key in keys if key in held})
    return vectors


def _build(path: Path, vectors: dict[str, Floats]) -> Store:
    kind = _kind_of_store()
    with suppress(Exception):
        files = kind({}).fill(vectors).pack()
        store = kind(files)
        cache.store(path, path.stem, files)
        cache.keep_newest(path.parent, "*.vectors", _KEPT)
        return store
    # Not even the temporary folder can be written to.
    return kind(None).fill(vectors)
