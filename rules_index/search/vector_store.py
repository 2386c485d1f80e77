"""An embedded chromadb collection that belongs to one process.

chromadb's files are not safe to share between processes, to change in place, or to open when damaged.
So they are only ever opened in a private temporary folder, and travel to and from the cache as bytes.
"""

import shutil
import tempfile
import time
import weakref
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

import numpy as np
from filelock import FileLock

from rules_index.search.models.runtime import Floats
from rules_index.search.quick_chromadb import import_chromadb

chromadb = import_chromadb()

Files = dict[str, bytes]

_PREFIX = "umpire-vectors-"
_LOCK = "in-use"
_SETTLING_SECONDS = 2
"""A folder this new may not have been locked yet."""
_COLLECTION = "passages"
# The vectors have length one, so their inner product is their cosine. A low threshold has the search
# graph written out with each batch; otherwise every opening would build it again from the log.
_CONFIGURATION: Any = {"hnsw": {"space": "ip", "sync_threshold": 2}}


class VectorStore:
    FORMAT: str = chromadb.__version__
    """Its files have changed form between releases."""

    def __init__(self, files: Files | None) -> None:
        """Open a copy of these files, or with None a store that needs no disk."""
        # Built like this, the settings ignore any CHROMA_ variables and .env file meant for another program.
        settings = chromadb.Settings.model_construct(anonymized_telemetry=False)
        resources = ExitStack()
        self.close = weakref.finalize(self, resources.close)
        self._client: Any
        if files is None:
            self._folder = None
            self._client = chromadb.EphemeralClient(settings)
        else:
            self._folder = resources.enter_context(_private_folder(files))
            self._client = chromadb.PersistentClient(self._folder, settings)
        resources.callback(self._client.close)
        # All the stores in memory are in one database.
        name = _COLLECTION if self._folder else uuid4().hex
        self._collection = self._client.get_or_create_collection(
            name, configuration=_CONFIGURATION, embedding_function=None
        )

    def fill(self, vectors: Mapping[str, Floats]) -> Self:
        keys, step = list(vectors), self._client.get_max_batch_size()
        for start in range(0, len(keys), step):
            batch = keys[start : start + step]
            self._collection.add(batch, np.array([vectors[key] for key in batch]))
        return self

    def nearest(self, vector: Floats, count: int) -> dict[str, float]:
        """The keys of the closest vectors, with their cosines."""
        found = self._collection.query([vector], n_results=count, include=["distances"])
        return {key: 1 - gap for key, gap in zip(found["ids"][0], found["distances"][0], strict=True)}

    def contents(self) -> dict[str, Floats]:
        vectors: dict[str, Floats] = {}
        step = self._client.get_max_batch_size()
        for start in range(0, self._collection.count(), step):
            found = self._collection.get(include=["embeddings"], limit=step, offset=start)
            vectors.update(zip(found["ids"], np.asarray(found["embeddings"], np.float32), strict=True))
        return vectors

    def pack(self) -> Files:
        """Close the store, and give the files that will open it again."""
        self._client.close()
        files = _read_all(self._folder) if self._folder else {}
        self.close()
        return files


def _read_all(folder: Path) -> Files:
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != _LOCK]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@contextmanager
def _private_folder(files: Files) -> Iterator[Path]:
    _clear_abandoned()
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
    try:
        with FileLock(folder / _LOCK, thread_local=False):
            for name, content in files.items():
                path = (folder / name).resolve()
                if path.is_relative_to(folder.resolve()):
                    path.parent.mkdir(exist_ok=True)
                    path.write_bytes(content)
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _clear_abandoned() -> None:
    """A killed process leaves its folder behind, but not its lock."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if not folder.is_symlink() and time.time() - folder.stat().st_mtime > _SETTLING_SECONDS:
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)
