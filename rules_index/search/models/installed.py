"""Which of search's libraries are installed, and what follows for the player.

Some platforms have no wheels for them: `docs/install.md` lists which.
"""

from importlib.util import find_spec

from rules_index.search.models.choice import cache_folder
from rules_index.search.models.prepared import Manifest


def has_torch() -> bool:
    """It prepares the models, with sentence-transformers, and serves any that could not be exported."""
    return _has("torch") and _has("sentence_transformers")


def has_onnxruntime() -> bool:
    return _has("onnxruntime")


def has_chromadb() -> bool:
    return _has("chromadb")


def has_runtime_for(manifest: Manifest) -> bool:
    return has_torch() if manifest.fallback else has_onnxruntime()


def why_unpreparable() -> str | None:
    """Why no model can be prepared here, and the way out. None where one can."""
    if has_torch():
        return None
    if has_onnxruntime():
        return (
            "Preparing the models takes torch and sentence-transformers, which this installation lacks. "
            f"Prepare them on another computer, and copy them into {cache_folder()} (see docs/models.md)."
        )
    return (
        "The models need onnxruntime or torch, and this installation has neither. "
        "docs/install.md lists the platforms and Pythons that have them."
    )


def _has(module: str) -> bool:
    """Looks without importing, which takes seconds for torch."""
    return find_spec(module) is not None
