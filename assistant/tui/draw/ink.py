"""Styled text. Words from documents and players enter through `ink`, and are never read as markup."""

import re
from collections.abc import Callable
from itertools import count

from textual.content import Content
from textual.message import Message

from assistant.wording import plain

MUTED = "$muted"
ASIDE = "italic $muted"
LINE = "$line"
STRONG = "bold"
ACCENT = "bold $primary"
MARKED = "bold on $marker"
GOOD = "$success"
DOUBT = "$warning"
BAD = "$error"
HOUSE = "$secondary"
LINK = "underline $link"
TERM = "underline"
BUTTON = "$link on $button"
MAIN_BUTTON = "bold reverse $primary"

_BAR_CELLS = 16
_HAS_A_BUTTON = re.compile(r"`umpire (?:cases|walk|games|notes|layers|check|add)\b")


class Link(str):
    """A span's style that also says what following it asks for.

    It is a string because that is what Textual carries along when it wraps and cuts text.
    """

    _serial = count()
    request: Callable[[], Message]
    look: str

    def __new__(cls, request: Callable[[], Message], look: str = LINK) -> "Link":
        made = super().__new__(cls, f"link-{next(cls._serial)}")
        made.request = request
        made.look = look
        return made


def ink(text: str, style: str = "") -> Content:
    cleaned = plain(text).replace("\t", " ")
    return Content.styled(cleaned, style) if style and cleaned else Content(cleaned)


def without_commands(message: str) -> str:
    """The core's advice is for the command line. Here, what it names has a key or a button."""
    sentences = re.split(r"(?<=[.?]) ", message)
    return " ".join(each for each in sentences if not _HAS_A_BUTTON.search(each)) or message


def link(text: str, request: Callable[[], Message], look: str = LINK) -> Content:
    return ink(text, Link(request, look))


def button(label: str, request: Callable[[], Message], look: str = BUTTON) -> Content:
    return link(f" {label} ", request, look)


def badge(label: str, colour: str = MUTED) -> Content:
    """Reversed rather than filled, so that it is still a badge on a screen without colour."""
    return ink(f" {label} ", f"bold reverse {colour}")


def progress_bar(task: str, done: int, total: int) -> Content:
    if not task or not total:
        return ink(f"{task[:60]}…" if task else "", MUTED)
    share = min(done / total, 1)
    filled = round(share * _BAR_CELLS)
    bar = ink("━" * filled, "$primary") + ink("─" * (_BAR_CELLS - filled), MUTED)
    return ink(f"{task[:48]} ", MUTED) + bar + ink(f" {share:.0%}", MUTED)
