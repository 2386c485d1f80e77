"""Having the missing models built, and remembering for a while when they could not be."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from rules_index import cache
from rules_index.errors import UmpireError
from rules_index.progress import Progress
from rules_index.search.models.bar import STEPS, TASK
from rules_index.search.models.choice import cache_folder, chosen
from rules_index.search.models.installed import why_unpreparable

_RETRY_SECONDS = 600
"""At a table with no network, each question must not wait to find that out again."""
_WATCH_SECONDS = 0.2

_CHILD_SETTINGS = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "TOKENIZERS_PARALLELISM": "false",
    # Tracing does little arithmetic, and torch's idle threads would spin on the player's cores.
    "OMP_NUM_THREADS": "1",
}
_CRASHES = {-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGILL, 0xC0000005, 0xC000001D}
"""Exit codes of native code gone wrong, the last two on Windows. Being killed is not among them."""

_failures: dict[str, tuple[float, str]] = {}
"""Kept here as well as on disk, since the disk may be what failed."""


class _Bar:
    """How far this process has come in getting the models. Work that is done again never takes it back."""

    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.reached = 0

    def forwards_only(self, progress: Progress) -> Progress:
        def report(task: str, done: int, total: int) -> None:
            self.reached = max(self.reached, done)
            progress(TASK, self.reached, STEPS)

        return report


_bar = _Bar()


def fetch(progress: Progress, patience: float) -> None:
    if why := why_unpreparable():
        raise UmpireError("no-models", why)
    # A player who opens another game meanwhile goes on seeing the same bar.
    seen = 0
    while not _bar.turn.acquire(timeout=_WATCH_SECONDS):
        progress(TASK, seen := max(seen, _bar.reached), STEPS)
    try:
        _bar.reached = seen
        _build(_bar.forwards_only(progress), patience)
    finally:
        _bar.turn.release()
    progress(TASK, STEPS, STEPS)


def _build(progress: Progress, patience: float) -> None:
    try:
        code = _run_builder(progress, str(patience))
        if code in _CRASHES:
            code = _run_builder(progress, str(patience), "--no-export")
    except UmpireError as error:
        failure = _failures[_attempt()] = time.time(), error.message
        cache.store(_failure_path(), _attempt(), failure)
        raise
    if code:
        raise UmpireError(
            "no-models", "Preparing the models was cut short. Run `umpire models` to try again."
        )
    _failures.clear()
    with suppress(OSError):
        _failure_path().unlink()


def recent_failure() -> str | None:
    failure = cache.load(_failure_path(), _attempt(), tuple[float, str]) or _failures.get(_attempt())
    when, message = failure or (0.0, None)
    return message if 0 <= time.time() - when < _RETRY_SECONDS else None


def _run_builder(progress: Progress, *arguments: str) -> int:
    # -P keeps a stray json.py in the player's folder from being imported.
    command = [sys.executable, "-P", "-m", f"{__package__}.builder", *arguments]
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _CHILD_SETTINGS,
    ) as child:
        try:
            for line in child.stdout or ():
                if line.startswith(b'{"') and line.endswith(b"\n"):
                    message = json.loads(line)
                    if "error" in message:
                        raise UmpireError(*message["error"])
                    progress(*message["progress"])
        except BaseException:
            child.kill()
            raise
    return child.returncode


def _failure_path() -> Path:
    # In a folder of its own, because storing it sweeps away partial files, such as another process's export.
    return cache_folder() / "attempts" / "last-failure"


def _attempt() -> str:
    hub = [os.environ.get(name) for name in ("HF_ENDPOINT", "HF_HUB_OFFLINE")]
    return cache.stamp_of([os.fsencode(choice.folder) for choice in chosen()], hub)
