"""Styled text. Words from documents and players enter through `text`, and are never read as markup."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from assistant.views.actions import Action
from assistant.wording import plain

Tone = Literal["good", "doubt", "bad", "house", "accent", "muted"]
"""How far the words can be relied on; "house" is for rulings and the players' own rules."""

Style = (
    Tone
    | Literal[
        "strong",
        "aside",
        "remark",
        "deciding",
        "quote",
        "added",
        "removed",
        "superseded",
        "skipped",
        "link",
        "term",
        "badge",
        "button",
        "main",
    ]
)
"""What the words are; each renderer chooses how that looks.

"remark" is Umpire's own voice, "deciding" the words to play by, and "quote" a passage's best sentence.
"main" marks the button that most players want.
"""


class Span(Struct, frozen=True):
    words: str
    styles: tuple[Style, ...] = ()
    """Where two disagree, the later wins."""
    action: Action | None = None
    hint: str = ""
    """Shown on pointing, where that is possible."""

    def divided(self, parts: Iterable[tuple[int, int, Style, Action | None]]) -> list["Span"]:
        """The span cut so that each part, given in order by its start and end, has its style and link."""
        spans, done = [], 0
        for start, end, style, action in parts:
            if start >= done:
                spans.append(replace(self, words=self.words[done:start]))
                spans.append(Span(self.words[start:end], (*self.styles, style), action, self.hint))
                done = end
        return [span for span in (*spans, replace(self, words=self.words[done:])) if span.words]


class Text(Struct, frozen=True):
    spans: tuple[Span, ...] = ()

    @property
    def plain(self) -> str:
        return "".join(span.words for span in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __add__(self, other: "Text | str") -> "Text":
        return Text(self.spans + (text(other) if isinstance(other, str) else other).spans)

    def styled(self, *styles: Style) -> "Text":
        """With these styles under its own."""
        return Text(tuple(replace(span, styles=(*styles, *span.styles)) for span in self.spans))

    def marked(self, start: int, end: int, style: Style, label: "Text") -> "Text":
        """With a style on a stretch of the words that stand, and a label after it."""
        spans, at = [], 0
        for span in self.spans:
            length = 0 if "removed" in span.styles else len(span.words)
            low, high = max(start - at, 0), min(end - at, length)
            if low < high:
                spans += [
                    replace(span, words=span.words[:low]),
                    replace(span, words=span.words[low:high], styles=(*span.styles, style)),
                    *(label.spans if at + high == end else ()),
                    replace(span, words=span.words[high:]),
                ]
            else:
                spans.append(span)
            at += length
        return Text(tuple(span for span in spans if span.words))

    @property
    def standing(self) -> str:
        """Its words without those that were removed."""
        return "".join(span.words for span in self.spans if "removed" not in span.styles)

    def join(self, parts: Iterable["Text"]) -> "Text":
        spans = tuple(span for part in parts if part for span in (*self.spans, *part.spans))
        return Text(spans[len(self.spans) :])


def text(words: str, *styles: Style, action: Action | None = None, hint: str = "") -> Text:
    cleaned = plain(words).replace("\t", " ")
    return Text((Span(cleaned, styles, action, hint),) if cleaned else ())


def link(words: str, action: Action, *styles: Style) -> Text:
    return text(words, *(styles or ("link",)), action=action)


def button(label: str, action: Action, *styles: Style) -> Text:
    """Unlike a link's words, a button is left out where its action cannot be carried out."""
    return text(label, "button", *styles, action=action)


def badge(label: str, tone: Tone) -> Text:
    return text(label, "badge", tone)
