"""The quoted words of an entry, set aside so that its instructions can be read without them."""

import re

from msgspec import Struct

# Each quotation is stood in for by one private-use character.
QUOTE = "[\ue000-\ue7ff]"
_FIRST, _MOST = 0xE000, 0x800
_PRIVATE = re.compile("[\ue000-\uefff]")
_DOUBLE = re.compile(r"""["“”„«»]|‘‘|’’|``|''""")
_SINGLE = re.compile(r"(?<![^\s(:])['‘](?=\S)|(?<=\S)['’](?!\w)")


class Masked(Struct, frozen=True):
    text: str
    quotes: tuple[str, ...]
    broken: int | None = None
    """Where in `text` the quotation marks stop pairing up."""

    def words(self, token: str) -> str:
        """The words that a stand-in holds. Anything else is given back."""
        return self.quotes[ord(token) - _FIRST] if re.fullmatch(QUOTE, token) else token

    def restore(self, text: str) -> str:
        return re.sub(QUOTE, lambda found: f'"{self.words(found[0])}"', text)


def mask_quotes(text: str) -> Masked:
    """Straight and curly marks are read alike, by what stands beside them, since saving a file swaps them."""
    text = _PRIVATE.sub(" ", text)
    marks = list((_DOUBLE if _DOUBLE.search(text) else _SINGLE).finditer(text))
    masked, done = "", 0
    quotes: list[str] = []
    pairs, stray = _pair(marks)
    for opening, closing in pairs[:_MOST]:
        masked += text[done : opening.start()] + chr(_FIRST + len(quotes))
        quotes.append(text[opening.end() : closing.start()])
        done = closing.end()
    broken = None if stray is None or stray < done else len(masked) + stray - done
    return Masked(masked + text[done:], tuple(quotes), broken)


def _pair(marks: list[re.Match[str]]) -> tuple[list[tuple[re.Match[str], re.Match[str]]], int | None]:
    """The outermost pairs, and the place of a mark that is never closed."""
    pairs: list[tuple[re.Match[str], re.Match[str]]] = []
    open_marks: list[re.Match[str]] = []
    for mark in marks:
        before = mark.string[max(0, mark.start() - 1) : mark.start()]
        after = mark.string[mark.end() : mark.end() + 1]
        if not open_marks:
            # Not inches, and not the apostrophe of "the players' turn".
            if not before.isdigit() and not (before.isalpha() and mark[0] in "'’"):
                open_marks.append(mark)
        elif before in (" ", "(", "\n") and (after.isalnum() or after in ("+", "-", "(")):
            # A long quotation opens each of its paragraphs anew.
            if before != "\n":
                open_marks.append(mark)
        elif len(open_marks) > 1:
            open_marks.pop()
        else:
            pairs.append((open_marks.pop(), mark))
    return pairs, open_marks[0].start() if open_marks else None
