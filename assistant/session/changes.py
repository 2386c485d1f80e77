"""Makes the changes to an open game one at a time, and tells listeners of each."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules_index.cache import stamp_of

Listener = Callable[[], object]


class Changes:
    def __init__(self, folder: Path) -> None:
        self.lock = threading.RLock()
        self._folder = folder
        self._made = 0
        self._listeners: dict[object, Listener] = {}

    @contextmanager
    def making(self) -> Iterator[None]:
        """Hold the lock for one change. Listeners are called after it is released, in the same thread."""
        with self.lock:
            try:
                yield
            finally:
                self._made += 1
        for listener in self._listeners.copy().values():
            listener()

    def subscribe(self, listener: Listener) -> Callable[[], object]:
        key = object()
        self._listeners[key] = listener
        return lambda: self._listeners.pop(key, None)

    def version(self) -> str:
        files = []
        for path in sorted(self._folder.rglob("[!.]*")):
            with suppress(OSError):  # another process may have just removed it
                status = path.stat()
                files += [(str(path), status.st_mtime_ns, status.st_size)] * path.is_file()
        return stamp_of(self._made, files)
