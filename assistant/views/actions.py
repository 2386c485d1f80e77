"""Where a link or a button leads. Each front end carries these out in its own way, or leaves them out."""

from typing import Literal

from msgspec import Struct

from assistant.answer.results import Passage
from assistant.session.results import MoveKind
from rules_index.model.document import Term
from rules_index.model.notes import NoteKind
from rules_index.model.source import Source


class Action(Struct, frozen=True):
    pass


class OpenCase(Action, frozen=True):
    id: str


class OpenOriginal(Action, frozen=True):
    """The printed page, which `session.originals.cited` draws from these three."""

    source: Source
    case: str = ""
    """The id of the case to highlight."""
    quote: str = ""


class Define(Action, frozen=True):
    term: Term


class Copy(Action, frozen=True):
    text: str


class Say(Action, frozen=True):
    """A line, as if typed."""

    line: str


class WriteNote(Action, frozen=True):
    kind: NoteKind
    cases: tuple[str, ...]
    """The id of one case, or of both sides of a conflict."""


class RemoveNote(Action, frozen=True):
    id: str


class Rate(Action, frozen=True):
    """Say of these passages "this was it", or "wrong"."""

    question: str
    passages: tuple[Passage, ...]
    right: bool


class RemoveFeedback(Action, frozen=True):
    id: str


class DecideMerge(Action, frozen=True):
    amendment: str
    choice: Literal["accept", "reject", "reset"]


class RollOn(Action, frozen=True):
    what: str
    """A table's title, or plain dice."""
    attack: float | None = None
    defence: float | None = None


class Move(Action, frozen=True):
    kind: MoveKind
    argument: str


class Resume(Action, frozen=True):
    save: str


class Command(Action, frozen=True):
    """Something that needs no argument, such as showing the known conflicts."""

    name: Literal[
        "conflicts", "diff", "go_on", "new_game", "printed", "procedure", "reminders", "set_state", "turn"
    ]
