"""Starting the runtime that a prepared model needs."""

from pathlib import Path

from rules_index.search.models.choice import Choice
from rules_index.search.models.prepared import ORIGINAL, Manifest
from rules_index.search.models.runtime import Runtime


def start_runtime(choice: Choice, folder: Path, manifest: Manifest) -> Runtime:
    if manifest.fallback:
        from rules_index.search.models.original import Original

        return Original(choice.role, folder / ORIGINAL, choice.adapter)
    from rules_index.search.models.exported import Exported

    return Exported(folder, manifest.max_tokens)


def will_start(choice: Choice, manifest: Manifest) -> bool:
    """Sound files may still be of no use, if they were carried here from a newer onnxruntime."""
    try:
        start_runtime(choice, choice.folder, manifest)
    except Exception:
        return False
    return True
