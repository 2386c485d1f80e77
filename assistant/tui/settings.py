"""What the TUI remembers between runs: the theme, the player's own keys, and what was typed."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from assistant.wording import plain
from rules_index.errors import UmpireError
from rules_index.files import write_atomically
from rules_index.library.record import read_if_there

SETTINGS = "tui.json"
_FORMAT = 1
_LINES_KEPT = 200


class Settings(Struct, frozen=True):
    format: int = _FORMAT
    theme: str = "dark"
    keys: dict[str, str] = {}
    """Keys by the id of their binding."""


def read_settings(home: Path) -> Settings:
    path = home / SETTINGS
    try:
        settings = msgspec.json.decode(read_if_there(path) or b"{}", type=Settings)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UmpireError(
            "bad-settings", f"{path} is not used ({error}). Correct it, or delete it."
        ) from None
    if settings.format > _FORMAT:
        raise UmpireError("newer-library", f"{path} is from a newer Umpire, and is not used.")
    return settings


def save_theme(home: Path, theme: str) -> None:
    """Reads first, so that a file with a slip in it is never written over."""
    content = msgspec.json.encode(replace(read_settings(home), theme=theme))
    write_atomically(home / SETTINGS, msgspec.json.format(content) + b"\n")


def read_history(cache: Path) -> list[str]:
    with suppress(OSError, UnicodeError):
        return plain((cache / "typed.txt").read_text(encoding="utf-8")).splitlines()
    return []


def save_history(cache: Path, lines: list[str]) -> None:
    with suppress(UmpireError):
        write_atomically(cache / "typed.txt", "\n".join(lines[-_LINES_KEPT:]).encode(errors="replace"))
