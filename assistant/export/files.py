"""Choosing an export's format and file."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from assistant.export.markdown import MARK, as_markdown
from assistant.export.page import as_page
from assistant.session import GameSession
from rules_index.errors import UmpireError
from rules_index.files import write_atomically, writing

Format = Literal["html", "markdown"]


class Export(Struct, frozen=True):
    game: str
    file: str
    format: Format


def write_export(session: GameSession, file: Path | None, format_: Format | None = None) -> Export:
    """An earlier export is written over; any other file, such as the rulebook itself, is not."""
    format_ = format_ or ("markdown" if file and file.suffix.lower() in (".md", ".markdown") else "html")
    name = f"{session.game.slug}-living-rules.{'html' if format_ == 'html' else 'md'}"
    path = Path(name) if file is None else file / name if file.is_dir() else file
    with writing(path):
        if path.exists() and not _is_free(path):
            raise UmpireError(
                "file-exists", f"{path} exists and is not an earlier export. Choose another name."
            )
    write_atomically(path, (as_page(session) if format_ == "html" else as_markdown(session)).encode())
    return Export(session.game.slug, str(path), format_)


def _is_free(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        opening = file.read(2000)
    return not opening or MARK.encode() in opening
