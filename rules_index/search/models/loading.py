"""Handing search its models, or saying why there are none."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from rules_index.errors import UmpireError
from rules_index.progress import Progress, silent
from rules_index.search.models import prepared
from rules_index.search.models.choice import Choice, chosen, switched_off
from rules_index.search.models.installed import has_runtime_for, why_unpreparable
from rules_index.search.models.runtime import Runtime
from rules_index.search.models.serving import Embedder, Model, Reranker
from rules_index.search.models.starting import start_runtime

M = TypeVar("M", bound=Model)

PATIENT_SECONDS = 60
_GLANCE_SECONDS = 5
"""How long a question may wait to learn that the network is dead."""

_OFF = "The models are switched off. Unset UMPIRE_MODELS to use them."


@dataclass(frozen=True)
class Models:
    embedder: Embedder
    reranker: Reranker
    stock: bool
    """Whether these are the models that the ranking was fitted to."""


_loaded: dict[tuple[Path, ...], Models] = {}
"""Every game in a process shares one copy."""


def load_models(progress: Progress = silent, *, fetch: bool) -> Models | None:
    """The chosen models, or None, for the reason that `why_absent` gives. Each starts on its first use."""
    if switched_off():
        return None
    models = _from_disk()
    if models is None and fetch:
        from rules_index.search.models.fetching import recent_failure

        if recent_failure() is None:
            with suppress(UmpireError):
                return fetch_models(progress, patience=_GLANCE_SECONDS)
    return models


def fetch_models(progress: Progress = silent, patience: float = PATIENT_SECONDS) -> Models:
    """Get whatever is missing or damaged now, however lately that failed.

    `patience` is how many seconds the hub has to give its first answer.
    """
    from rules_index.search.models.fetching import fetch

    if switched_off():
        raise UmpireError("models-off", _OFF)
    if _from_disk() is None:
        fetch(progress, patience)
    if models := _from_disk():
        return models
    raise UmpireError("no-models", why_absent())


def why_absent() -> str:
    """One line on why search has only keywords, with the way out."""
    if switched_off():
        return _OFF
    from rules_index.search.models.fetching import recent_failure

    return (
        why_unpreparable() or recent_failure() or "The models are not ready. Run `umpire models` to get them."
    )


def forget() -> None:
    """Look at the disk again next time."""
    _loaded.clear()


def _from_disk() -> Models | None:
    choices = chosen()
    key = tuple(choice.folder for choice in choices)
    if key not in _loaded:
        found = {choice.role: (choice, manifest) for choice in choices if (manifest := prepared.find(choice))}
        if len(found) < len(choices) or not all(has_runtime_for(manifest) for _, manifest in found.values()):
            return None
        # numpy breaks if two threads begin importing it at once, as a model's and chromadb's are about to.
        import numpy.typing  # noqa: F401

        _loaded[key] = Models(
            _serve(Embedder, *found["embedder"]),
            _serve(Reranker, *found["reranker"]),
            stock=all(choice.is_stock for choice in choices),
        )
    return _loaded.get(key)


def _serve(kind: type[M], choice: Choice, manifest: prepared.Manifest) -> M:
    folder = choice.folder

    def start() -> Runtime:
        try:
            return start_runtime(choice, folder, manifest)
        except Exception as error:
            forget()
            raise UmpireError(
                "no-models", f"The {choice.role} will not start. Run `umpire doctor`."
            ) from error

    return kind(manifest, start)
