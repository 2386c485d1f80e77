"""Choosing an export's format and file."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import Struct

from assistant.export.markdown import MARK, as_markdown
from assistant.export.page import as_page
from assistant.session import GameSession
from rules_index.errors import UmpireError
from rules_index.files import as_text, keep_copy, write_atomically, writing
from rules_index.library.record import read_if_there

Format = Literal["html", "markdown"]
_OTHER_FORMATS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".json", ".csv", ".xlsx", ".png", ".zip")
_WRITTEN = "exports.txt"
"""In the game's cache: the SHA-256 of each export. Without it, every earlier export is kept."""


class Export(Struct, frozen=True):
    game: str
    file: str
    format: Format
    kept: str | None = None
    """Where the file that had this name now is, if it was edited or came from another game or library."""

    @property
    def about_kept(self) -> str:
        return f"\nThe earlier file is kept as {self.kept}" if self.kept else ""


def write_export(session: GameSession, file: Path | None, format_: Format | None = None) -> Export:
    """Only this game's own unedited export is written over. Another is kept; any other file is refused."""
    format_ = format_ or ("markdown" if file and file.suffix.lower() in (".md", ".markdown") else "html")
    name = f"{session.game.slug}-living-rules.{'html' if format_ == 'html' else 'md'}"
    path = Path(name) if file is None else file / name if file.is_dir() else file
    with writing(path):
        if path.exists() and not _is_free(path):
            raise UmpireError(
                "file-exists", f"{path} exists and is not an earlier export. Choose another name."
            )
    if path.suffix.lower() in _OTHER_FORMATS:
        raise UmpireError(
            "bad-format",
            f"Cannot write {path}: an export is HTML or Markdown. Name it .html or .md; "
            "for a PDF, print the HTML from a browser.",
        )
    content = (as_page(session) if format_ == "html" else as_markdown(session)).encode()
    record = session.game.cache / _WRITTEN
    written = b""
    with suppress(UmpireError):
        written = read_if_there(record) or b""
    earlier = read_if_there(path)
    kept = (
        as_text(keep_copy(path)) if earlier and earlier != content and _line(earlier) not in written else None
    )
    write_atomically(path, content)
    if _line(content) not in written:
        with suppress(UmpireError):
            write_atomically(record, written + _line(content))
    return Export(session.game.slug, as_text(path), format_, kept)


def _line(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode() + b"\n"


def _is_free(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        opening = file.read(2000)
    return not opening or MARK.encode() in opening
