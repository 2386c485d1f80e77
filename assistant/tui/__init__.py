"""The terminal interface: it asks the core, and draws the results."""

import os
import sys

from rules_index.library import Library

_SWITCH_SECONDS = 0.0005
_LAST_WRITE_SECONDS = 0.5


def run(library: Library, game: str | None) -> None:
    """Open on the game named, else on the last one used, else on the game picker."""
    from assistant.tui.app import UmpireApp  # Textual is slow to import
    from assistant.tui.background import still_working

    # A keystroke changes threads many times, and would wait out a parser's whole turn at each.
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = UmpireApp(library, game)
    app.run()
    if still_working(after=_LAST_WRITE_SECONDS):
        # The library survives being stopped at any point; native code does not survive Python's shutdown.
        sys.stdout.flush()
        os._exit(app.return_code or 0)
