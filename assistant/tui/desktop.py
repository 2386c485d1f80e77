"""Files dropped on the terminal, and the clipboard."""

import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlparse

_CLIPBOARDS = (("pbcopy",), ("wl-copy",), ("xclip", "-selection", "clipboard"), ("clip",))
_LONGEST_PATHS = 8000


def paths_in(text: str) -> list[Path]:
    """The files that the text names, however the terminal quoted them. Empty unless all of them exist."""
    text = text.strip()
    if not text or len(text) > _LONGEST_PATHS:
        return []
    readings = [[text], text.splitlines()]
    with suppress(ValueError):
        readings += [shlex.split(text), [word.strip('"') for word in shlex.split(text, posix=False)]]
    for reading in readings:
        with suppress(OSError, ValueError, RuntimeError):
            paths = [_path(word) for word in reading if word]
            if paths and all(path.exists() for path in paths):
                return paths
    return []


def dropped(text: str) -> list[Path]:
    """As `paths_in`, for the input line, where "supply" is a question even beside a folder of that name."""
    paths = paths_in(text)
    meant = all((path.is_file() and path.suffix) or (path.is_absolute() and path.name) for path in paths)
    return paths if meant else []


def _path(word: str) -> Path:
    if word.startswith("file://"):
        from urllib.request import url2pathname

        word = url2pathname(urlparse(word).path)
    return Path(word).expanduser()


def copy_natively(text: str) -> None:
    """Some terminals, the Mac's own among them, ignore the escape code that sets the clipboard."""
    for command in _CLIPBOARDS:
        if shutil.which(command[0]):
            encoded = text.encode("utf-16" if command[0] == "clip" else "utf-8")
            with suppress(OSError, subprocess.SubprocessError):
                quiet = subprocess.DEVNULL
                subprocess.run(command, input=encoded, stdout=quiet, stderr=quiet, timeout=2, check=True)
                return
