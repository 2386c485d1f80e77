"""A list to choose from, which narrows as the player types."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from assistant.tui.styles import content
from assistant.views.text import text

_MANY = 7


class Chooser(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Choose", id="chooser.choose")]

    @dataclass
    class Chosen(Message):
        place: int

    def __init__(self, options: Sequence[Content] = ()) -> None:
        super().__init__()
        self._all = options
        self._typed = ""

    def on_mount(self) -> None:
        self._narrow()

    def offer(self, options: Sequence[Content]) -> None:
        self._all = options
        self._narrow(self.highlighted or 0)

    def _matching(self, typed: str) -> list[Option]:
        words = typed.casefold().split()
        return [
            Option(option, str(place))
            for place, option in enumerate(self._all)
            if all(word in option.first_line.plain.casefold() for word in words)
        ]

    def _narrow(self, highlighted: int = 0) -> None:
        kept = self._matching(self._typed) or self._matching("")
        self.set_options(kept)
        self.highlighted = min(highlighted, len(kept) - 1) if kept else None
        hint = "Type to narrow the list" if len(self._all) > _MANY else ""
        self.border_subtitle = content(f"Matching “{self._typed}”" if self._typed else hint)

    def on_key(self, event: events.Key) -> None:
        """The list is never left empty, nor Enter aimed at an option that the player did not mean."""
        if event.key != "backspace" and not (event.is_printable and event.character != "?"):
            return
        event.stop()
        self._typed = self._typed[:-1] if event.key == "backspace" else f"{self._typed}{event.character}"
        if self._matching(self._typed):
            self._narrow()
        else:
            self.set_options(self._matching(""))
            self.highlighted = None
            self.border_subtitle = content(text("No match. Choose with ↑ ↓, or press Esc", "doubt"))

    @on(OptionList.OptionSelected)
    def _selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(self.Chosen(int(event.option_id or 0)))
