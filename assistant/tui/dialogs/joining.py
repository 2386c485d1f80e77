"""The address of the served page, and its QR code."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Static

from assistant.tui.dialogs.dialog import Dialog
from assistant.web.qr import qr_lines


class JoiningDialog(Dialog[bool]):
    """Closes with True if the player wants to stop serving."""

    DEFAULT_CSS = """
    JoiningDialog #joining { height: auto; }
    JoiningDialog #code { width: auto; margin-right: 2; color: black; background: white; }
    JoiningDialog #how { width: 1fr; }
    """

    def __init__(self, url: str, with_code: bool) -> None:
        super().__init__("Umpire is being served", "Stop serving")
        self._url, self._with_code = url, with_code

    def body(self) -> ComposeResult:
        how = "Scan the code with each phone, or open:" if self._with_code else "Open this in a browser:"
        with Horizontal(id="joining"):
            if self._with_code:
                yield Static(Content("\n".join(qr_lines(self._url))), id="code")
            lasting = "It goes on when you close this box, until you leave this game."
            yield Static(Content(f"{how}\n\n{self._url}\n\n{lasting}"), id="how")

    def on_mount(self) -> None:
        self.query_one("#close").focus()

    @on(Button.Pressed, "#confirm")
    def _stop(self) -> None:
        self.finish(True)
