"""The process that downloads and exports models, writing a line of JSON for each thing it has to say.

It is a process of its own so that torch's memory, its warnings and any crash stay out of the player's.
"""

import json
import os
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.files import PARTIAL, locked, move, writing
from rules_index.progress import Progress
from rules_index.search.models import prepared
from rules_index.search.models.bar import STEPS, TASK, stretch
from rules_index.search.models.choice import Choice, cache_folder, chosen
from rules_index.search.models.download import obtain
from rules_index.search.models.installed import has_onnxruntime
from rules_index.search.models.starting import will_start

if TYPE_CHECKING:
    from rules_index.search.models.original import Original

_PULSE_SECONDS = 0.2
_DOWNLOADING_SHARE = 0.6
"""Of the progress bar. Preparing fills the rest, and the models have equal parts of both."""


def build_missing(progress: Progress, patience: float, *, exporting: bool = True) -> None:
    while True:
        progress(TASK, 0, STEPS)
        try:
            with locked(cache_folder()), writing(cache_folder()):
                return _build_all(progress, patience, exporting)
        except UmpireError as error:
            # The other process is fetching these same models, and a slow line may take it many minutes.
            if error.code != "busy":
                raise


def _build_all(progress: Progress, patience: float, exporting: bool) -> None:
    choices = chosen()

    def bar(choice: Choice, start: float, stop: float) -> Progress:
        """Each model's place is the same whichever are missing, so a second try resumes near the first."""
        place = choices.index(choice)
        return stretch(stretch(progress, start, stop), place / len(choices), (place + 1) / len(choices))

    # Downloads come first: without a network, nobody should wait for torch to hear so.
    sources = {
        choice: obtain(choice, bar(choice, 0, _DOWNLOADING_SHARE), patience)
        for choice in choices
        if not _is_usable(choice)
    }
    for choice, (folder, revision) in sources.items():
        preparing = bar(choice, _DOWNLOADING_SHARE, 1)
        preparing(TASK, 0, 3)
        try:
            original = _open(choice, folder)
        except UmpireError:
            # The hub client's cache may be what is damaged.
            folder, revision = obtain(choice, stretch(preparing, 0, 1 / 3), patience, afresh=True)
            original = _open(choice, folder)
        preparing(TASK, 1, 3)
        _build(choice, original, revision, exporting, stretch(preparing, 1 / 3, 1))
        preparing(TASK, 3, 3)


def _is_usable(choice: Choice) -> bool:
    manifest = prepared.find(choice)
    return manifest is not None and will_start(choice, manifest)


def _open(choice: Choice, folder: Path) -> "Original":
    from rules_index.search.models.original import Original

    try:
        return Original(choice.role, folder, choice.adapter)
    except Exception as error:
        cause = f"{choice.source} cannot be the {choice.role}: {_brief(error)}."
        raise UmpireError("bad-model", f"{cause} Name another in {choice.variable}.") from error


def _build(choice: Choice, original: "Original", revision: str, exporting: bool, progress: Progress) -> None:
    manifest = prepared.Manifest(
        source=choice.source,
        revision=revision,
        max_tokens=original.max_tokens,
        question_prompt=original.prompt("query"),
        passage_prompt=original.prompt("document", "passage"),
    )
    partial = choice.folder.with_name(choice.folder.name + PARTIAL)
    partial.mkdir()
    try:
        if not exporting:
            manifest = replace(manifest, fallback="the export crashed")
        elif not has_onnxruntime():
            manifest = replace(manifest, fallback="onnxruntime was not installed")
        else:
            manifest = _export(original, partial, manifest, progress)
        if manifest.fallback:
            shutil.rmtree(partial)
            original.save(partial / prepared.ORIGINAL)
        prepared.seal(partial, manifest)
        shutil.rmtree(choice.folder, ignore_errors=True)
        choice.folder.unlink(missing_ok=True)
        move(partial, choice.folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _export(
    original: "Original", folder: Path, manifest: prepared.Manifest, progress: Progress
) -> prepared.Manifest:
    from rules_index.search.models.agreement import ENOUGH, agreement
    from rules_index.search.models.exported import Exported

    try:
        from rules_index.search.models.export import export

        export(original, folder)
        progress(TASK, 3, 4)
        measured = round(agreement(original.role, original, Exported(folder, original.max_tokens)), 4)
    except (OSError, MemoryError):
        raise  # A full disk is no reason to be slow for ever.
    except Exception as error:
        return replace(manifest, fallback=f"the export failed ({_brief(error)})")
    if measured >= ENOUGH:
        return replace(manifest, agreement=measured)
    return replace(manifest, fallback=f"the export disagreed with the original ({measured})")


def _brief(error: Exception) -> str:
    return " ".join(str(error).split())[:160].rstrip(".") or type(error).__name__


class _Reporter:
    """Repeats the latest progress steadily, so that either process soon notices if the other gives up."""

    def __init__(self) -> None:
        # Libraries print to stdout too, so the real one is kept from them.
        self._pipe = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(2, 1)
        self._saying = threading.Lock()
        self._latest: tuple[str, int, int] | None = None
        threading.Thread(target=self._pulse, daemon=True).start()

    def progress(self, task: str, done: int, total: int) -> None:
        if self._latest != (task, done, total):
            self._latest = (task, done, total)
            self.say(progress=self._latest)

    def say(self, **message: object) -> None:
        with self._saying:
            try:
                print(json.dumps(message), file=self._pipe, flush=True)
            except OSError:
                os._exit(1)  # Nobody is waiting any more. The next run clears up.

    def _pulse(self) -> None:
        while True:
            time.sleep(_PULSE_SECONDS)
            if self._latest:
                self.say(progress=self._latest)


def main() -> None:
    reporter = _Reporter()
    try:
        build_missing(reporter.progress, float(sys.argv[1]), exporting="--no-export" not in sys.argv)
    except UmpireError as error:
        reporter.say(error=(error.code, error.message))
    except Exception as error:
        reporter.say(
            error=(
                "no-models",
                f"Cannot prepare the models: {_brief(error)}. Run `umpire models` to try again.",
            )
        )
    os._exit(0)  # Unloading torch takes a second, and the player is waiting.


if __name__ == "__main__":
    main()
