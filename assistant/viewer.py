"""Opening an original at its page."""

import os
import sys
import webbrowser
from pathlib import Path

from rules_index.errors import UmpireError


def address_of(path: Path, page: int | None) -> str:
    return path.as_uri() + (f"#page={page}" if page else "")


def show_original(path: Path, page: int | None) -> None:
    """A browser, because that is the one PDF viewer on every system that can be told the page."""
    where = f"{path}, page {page}" if page else str(path)
    # With no desktop, Python would start a text browser in the very terminal that we are drawing on.
    desktop = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if not desktop or not webbrowser.open(address_of(path, page)):
        raise UmpireError("no-viewer", f"There is no viewer to open it with. It is at {where}.")
