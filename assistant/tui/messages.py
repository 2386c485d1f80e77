"""What the player can ask for by following a link. Each travels up to the region that can answer it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual.message import Message

from rules_index.model.document import Term
from rules_index.model.notes import NoteKind
from rules_index.model.source import Source

if TYPE_CHECKING:
    from assistant.play.walk import Walk


class Request(Message):
    """For the main screen. A dialog in which one is made closes, and hands it on."""


@dataclass
class Say(Request):
    """A line, as if typed."""

    line: str


@dataclass
class OpenCase(Request):
    id: str


@dataclass
class Act(Request):
    """One of the main screen's actions, just as a key or the menu would run it."""

    action: str


@dataclass
class Define(Request):
    term: Term


@dataclass
class Copy(Request):
    text: str


@dataclass
class OpenOriginal(Request):
    source: Source


@dataclass
class WriteNote(Request):
    kind: NoteKind
    cases: tuple[str, ...]
    """The id of one case, or of both sides of a conflict."""


@dataclass
class RollOn(Request):
    what: str
    """A table's title, or plain dice."""


@dataclass
class Move(Request):
    """A move in the saved game under way."""

    make: Callable[["Walk"], object]


@dataclass
class AddFiles(Message):
    """With no paths, the player is asked to pick some."""

    paths: list[Path]


@dataclass
class Progressed(Message):
    """From slow work. An empty task says that it is over."""

    task: str = ""
    done: int = 0
    total: int = 0


@dataclass
class Change(Message):
    """A change to the library or the saved game, after which everything is drawn afresh."""

    make: Callable[[], object]
