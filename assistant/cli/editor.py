"""Opening a file in the player's own editor."""

import os
import shlex
import subprocess
from pathlib import Path


def edit(path: Path) -> bool:
    """Wait while the player edits the file. False if they have named no editor, or it cannot be run."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not editor:
        return False
    try:
        command = [word.strip('"') for word in shlex.split(editor, posix=os.name != "nt")]
        return subprocess.run([*command, str(path)], check=False).returncode == 0
    except (OSError, ValueError):
        return False
