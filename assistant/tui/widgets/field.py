"""A line to type in."""

from textual import events
from textual.widgets import Input

from assistant.wording import plain


class Field(Input):
    """Textual's own would pass a pasted escape code on to the terminal, and keep only the first line."""

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self.take(event.text)

    def take(self, pasted: str) -> None:
        self.replace(" ".join(plain(pasted).replace("\t", " ").splitlines()), *self.selection)
