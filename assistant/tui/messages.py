"""What travels up from a widget to the screen, and the two actions that only the TUI has."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from textual.message import Message

from assistant.views.actions import Action


class Run(Action, frozen=True):
    """One of the main screen's commands or Textual actions, just as a key or the menu would run it."""

    name: str


class Change(Action, frozen=True):
    """Calls `make`, after which everything is drawn afresh."""

    make: Callable[[], object]


@dataclass
class Follow(Message):
    """The player has followed a link, pressed a button or typed a line."""

    action: Action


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
