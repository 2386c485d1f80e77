"""Styled text as Textual's `Content`, in the colours of the theme."""

from itertools import count

from textual.content import Content

from assistant.views.actions import Action
from assistant.views.text import Span, Style, Text, text

LINE = "$line"
LOOKS: dict[Style, str] = {
    "good": "$success",
    "doubt": "$warning",
    "bad": "$error",
    "house": "$secondary",
    "accent": "$primary",
    "muted": "$muted",
    "strong": "bold",
    "aside": "italic $muted",
    "deciding": "bold on $marker",
    "quote": "bold $foreground",
    "added": "bold italic $success",
    "removed": "strike $error",
    "superseded": "italic $warning",
    "skipped": "strike $muted",
    "link": "underline $link",
    "term": "underline",
    "badge": "bold reverse",  # so that it is still a badge on a screen without colour
    "button": "$link on $button",
}
_COMBINED: dict[tuple[Style, ...], str] = {
    ("badge", "muted"): "$muted on $panel",
    ("button", "main"): "bold reverse $primary",
}
# Removed words are bracketed too, because not every terminal can strike them through.
_FORMS: dict[Style, str] = {"badge": " {} ", "button": " {} ", "removed": "[-{}-]"}
_BAR_CELLS = 16


class Link(str):
    """A span's style that also holds its action.

    It is a string because that is what Textual carries along when it wraps and cuts text.
    """

    _serial = count()
    action: Action
    look: str

    def __new__(cls, action: Action, look: str) -> "Link":
        made = super().__new__(cls, f"link-{next(cls._serial)}")
        made.action, made.look = action, look
        return made


def content(words: Text | str) -> Content:
    return Content.assemble(*map(_part, (text(words) if isinstance(words, str) else words).spans))


def progress_bar(task: str, done: int, total: int) -> Content:
    if not task or not total:
        return content(text(f"{task[:60]}…" if task else "", "muted"))
    share = min(done / total, 1)
    filled = round(share * _BAR_CELLS)
    rest = text(f"{'─' * (_BAR_CELLS - filled)} {share:.0%}", "muted")
    return content(text(f"{task[:48]} ", "muted") + text("━" * filled, "accent") + rest)


def _part(span: Span) -> str | tuple[str, str]:
    words = next((_FORMS[style] for style in span.styles if style in _FORMS), "{}").format(span.words)
    look = _COMBINED.get(span.styles) or " ".join(LOOKS[style] for style in span.styles if style in LOOKS)
    return (words, Link(span.action, look)) if span.action else (words, look) if look else words
