"""Which models the user wants, and where they are kept."""

import os
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from rules_index.cache import stamp_of

Role = Literal["embedder", "reranker"]

STOCK: dict[Role, str] = {
    "embedder": "sentence-transformers/all-MiniLM-L6-v2",
    "reranker": "mixedbread-ai/mxbai-rerank-xsmall-v1",
}

MEASURED_REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "mixedbread-ai/mxbai-rerank-xsmall-v1": "b5c6e9da73abc3711f593f705371cdbe9e0fe422",
}
"""The ranking was fitted to these weights, so a publisher's later upload must not replace them unseen."""

_FORMAT = 1
"""Part of each model's folder name, so that two releases can share a cache."""


@dataclass(frozen=True)
class Choice:
    role: Role
    source: str
    """A name on the hub, or a folder's absolute path."""

    @property
    def is_local(self) -> bool:
        return Path(self.source).is_absolute()

    @property
    def is_stock(self) -> bool:
        return self.source == STOCK[self.role]

    @property
    def adapter(self) -> Path | None:
        return adapter_of(self.role) if self.is_stock else None

    @property
    def folder(self) -> Path:
        readable = re.sub(r"[^a-z0-9]+", "-", Path(self.source).name.lower())[:40]
        tuning = [_checksum(self.adapter)] if self.adapter else []
        stamp = stamp_of(_FORMAT, os.fsencode(self.source), *tuning)
        return cache_folder() / f"{self.role}-{readable}-{stamp[:8]}"

    @property
    def variable(self) -> str:
        return _variable(self.role)


def adapter_of(role: Role) -> Path:
    """The stock model's tuning, which `benchmarks/tune_embedder.py` or `tune_reranker.py` makes."""
    return Path(__file__).with_name("adapters") / f"{role}.safetensors"


def switched_off() -> bool:
    return _is_off(os.environ.get("UMPIRE_MODELS", ""))


def cache_folder() -> Path:
    if named := os.environ.get("UMPIRE_MODEL_CACHE"):
        return Path(named).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("umpire", appauthor=False) / "models"


def chosen() -> list[Choice]:
    """A model for each role."""
    choices = []
    for role, stock in STOCK.items():
        named = os.environ.get(_variable(role), "").strip() or stock
        choices.append(Choice(role, named if named == stock else _resolved(named)))
    return choices


def local_revision(folder: Path) -> str:
    """Stands in for the hub's revision: it changes when a model in a folder is trained again."""
    files = sorted(path for pattern in ("*", "[0-9]*/*") for path in folder.glob(pattern) if path.is_file())
    return stamp_of(
        [(os.fsencode(path.name), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    )


@cache
def _checksum(adapter: Path) -> int:
    return zlib.crc32(adapter.read_bytes())


def _resolved(named: str) -> str:
    path = os.path.expanduser(named)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    is_path = named.startswith((".", "~")) or os.path.isdir(path)  # noqa: PTH112 (nor may a long name raise)
    return str(Path(path).resolve()) if is_path else named


def _variable(role: Role) -> str:
    return f"UMPIRE_{role.upper()}"


def _is_off(value: str) -> bool:
    return value.strip().lower() in ("off", "0", "no", "false")
