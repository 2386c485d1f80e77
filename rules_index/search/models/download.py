"""Getting a model's files from the hub, or from the hub client's own cache when there is no network."""

import errno
import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from threading import Thread
from typing import Any

from huggingface_hub import (
    HfApi,
    HfFileMetadata,
    ModelInfo,
    constants,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    snapshot_download,
)
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tqdm import tqdm  # type: ignore[import-untyped]

from rules_index.errors import UmpireError
from rules_index.files import writing
from rules_index.progress import Progress
from rules_index.search.models.choice import MEASURED_REVISIONS, Choice, local_revision

_WHOLE_TOKENIZER = "tokenizer.json"
_TOKENIZER_SOURCES = ("*.model", "vocab.*", "merges.txt")
"""What a tokenizer is built from where it is not published whole: spm.model, vocab.txt."""
_TRAINING_RECORDS = ("data_config.json", "trainer_state.json")
_NOT_THERE = (401, 403, 404)
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS, errno.ENOTDIR)


def obtain(choice: Choice, progress: Progress, patience: float, *, afresh: bool = False) -> tuple[Path, str]:
    """The folder that holds the model as published, and its revision. `patience` is in seconds."""
    if choice.is_local:
        folder = Path(choice.source)
        if not folder.is_dir():
            raise UmpireError(
                "unknown-model",
                f"{choice.variable} names {folder}, which is not a folder. Correct or unset it.",
            )
        return folder, local_revision(folder)
    try:
        return _download(choice, _look_up(choice, patience), progress, afresh)
    except UmpireError:
        if not afresh and (kept := _downloaded_before(choice)):
            return kept, kept.name
        raise


def _look_up(choice: Choice, patience: float) -> ModelInfo:
    outcome: list[ModelInfo | Exception] = []

    def ask() -> None:
        # A mirror may hold only the newest revision.
        for revision in dict.fromkeys([MEASURED_REVISIONS.get(choice.source), None]):
            try:
                outcome.append(HfApi().model_info(choice.source, revision=revision))
                return
            except Exception as error:  # whose type depends on the HTTP client of the day
                outcome.append(error)
                if not isinstance(error, HfHubHTTPError):
                    return

    # No timeout covers the look-up of a host's name, which can hang for a minute on a dead network.
    asking = Thread(target=ask, daemon=True)
    asking.start()
    asking.join(patience)
    last = outcome[-1] if outcome else None
    if isinstance(last, ModelInfo):
        return last
    refused = isinstance(last, HfHubHTTPError) and last.response.status_code in _NOT_THERE
    if refused or isinstance(last, HFValidationError):
        raise UmpireError(
            "unknown-model",
            f"The model hub does not offer {choice.source}. Name another, or a folder, in {choice.variable}.",
        )
    raise _unreachable(choice)


def _download(choice: Choice, info: ModelInfo, progress: Progress, afresh: bool) -> tuple[Path, str]:
    names = needed([file.rfilename for file in info.siblings or []])
    if not names:
        raise UmpireError("bad-model", f"{choice.source} holds no model. Name another in {choice.variable}.")
    with _online(choice):
        files = {
            name: get_hf_file_metadata(hf_hub_url(choice.source, name, revision=info.sha)) for name in names
        }
    total, done = sum(file.size or 0 for file in files.values()), 0

    def report(received: int) -> None:
        progress(f"Downloading the {choice.role}", min(done + received, total), total)

    def fetch(name: str, force: bool) -> Path:
        with _online(choice):
            bar = _bar(report)
            return Path(
                hf_hub_download(choice.source, name, revision=info.sha, force_download=force, tqdm_class=bar)
            )

    for name, file in files.items():
        report(0)
        path = fetch(name, afresh)
        if not _is_whole(path, file) and not _is_whole(fetch(name, force=True), file):
            raise UmpireError(
                "no-models", f"{choice.source} arrived damaged. Run `umpire models` to try again."
            )
        done += file.size or 0
    report(0)
    return path.parents[name.count("/")], info.sha or "main"


@contextmanager
def _online(choice: Choice) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
            with writing(Path(constants.HF_HUB_CACHE)):
                raise
        raise _unreachable(choice) from error


def needed(names: list[str]) -> list[str]:
    """Settings, and one copy each of the tokenizer and the weights, which come in many formats."""
    paths = [PurePosixPath(name) for name in names]
    safe = {path.parent for path in paths if path.suffix == ".safetensors"}

    def is_needed(path: PurePosixPath) -> bool:
        # sentence-transformers keeps its modules in numbered folders, such as 1_Pooling.
        if len(path.parts) > 1 and not path.parts[0][0].isdigit():
            return False
        if path.name.startswith("pytorch_model"):
            return path.parent not in safe
        if any(map(path.match, _TOKENIZER_SOURCES)):
            return path.with_name(_WHOLE_TOKENIZER) not in paths
        return path.suffix in (".json", ".txt", ".safetensors") and path.name not in _TRAINING_RECORDS

    # The weights come last, so that a folder which holds them is known to be complete.
    return sorted(map(str, filter(is_needed, paths)), key=lambda name: (_is_weights(name), "/" not in name))


def _is_weights(name: str) -> bool:
    return name.endswith((".safetensors", ".bin"))


def _is_whole(path: Path, file: HfFileMetadata) -> bool:
    # The hub tags a large file with its SHA-256.
    if re.fullmatch("[0-9a-f]{64}", file.etag or ""):
        with path.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest() == file.etag
    return file.size in (None, path.stat().st_size)


def _downloaded_before(choice: Choice) -> Path | None:
    for revision in (MEASURED_REVISIONS.get(choice.source), None):
        with suppress(OSError, ValueError):
            folder = Path(
                snapshot_download(
                    choice.source, revision=revision, local_files_only=True, allow_patterns="config.json"
                )
            )
            if any(_is_weights(path.name) and path.exists() for path in folder.iterdir()):
                return folder
    return None


def _bar(report: Callable[[int], None]) -> Any:
    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, initial: int = 0, **kwargs: Any) -> None:
            super().__init__(disable=True)
            self.received = initial

        def update(self, n: float = 1) -> None:
            self.received += int(n)
            report(self.received)

    return Bar


def _unreachable(choice: Choice) -> UmpireError:
    return UmpireError(
        "no-models",
        f"Cannot reach the model hub to download {choice.source}. Run `umpire models` once you are online.",
    )
