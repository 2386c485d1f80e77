"""Joining hard-wrapped lines into paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

# What may be a case number, damaged or not. The outline decides, and rejoins those that are not.
CASE_OPENING = re.compile(
    r"\.?[\[({|]{0,2}[A-Z]?[\dl]{1,3}[.,:][\dl][\d.l]{0,12}[a-z]{0,2}[\])}|.:]?(?:\s|$)|\[\d{1,4}\]"
)
ITEM_OPENING = re.compile(r"\(?(?:\d{1,3}|[A-Za-z]|[ivx]{1,5}|[IVX]{1,5})[.)]\s")
# "Example:", "DESIGN NOTE:", "Q.": a label opens a paragraph.
LABEL_OPENING = re.compile(r"(?:[A-Z][\w'’/-]{0,20} ){0,3}[A-Z][\w'’/-]{0,20}:(?:\s|$)|(?:NOTE|EXAMPLE)\b")
_CLOSED = re.compile(r"""[.!?:]["'”’)\]]{0,3}$""")
_WORD = re.compile(r"[A-Za-z]+(?:-[A-Za-z]+)*")
_BROKEN = re.compile(r"([A-Za-z]{1,30})-$")
# "one-third", "twenty-five"; but not "six-teen".
_SPELLED_NUMBER = re.compile(
    r"(?:one|two|three|four|five|six|seven|eight|nine|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)-"
    r"(?:one|two|three|four|five|six|seven|eight|nine|half|(?:third|quarter|(?:four|fif|six|eigh|ten)th)s?)"
)
_WIDEST_WRAP = 135


def closed(line: str) -> bool:
    """Whether the line ends as a sentence or a lead-in does."""
    return bool(_CLOSED.search(line[-4:]))


class Wrap(Struct, frozen=True):
    """The margin at which a text was wrapped."""

    width: int
    ragged: bool
    """True for lines copied from a printed page, whose lengths in characters vary."""
    shattered: bool = False
    """True where OCR has often broken a line into its words."""

    spaced: bool = False
    """True where blank lines part the paragraphs."""

    def forced(self, line: str, following: str) -> bool:
        """Whether the line broke because the next word would not fit."""
        room = self.width * 0.9 if self.ragged else self.width
        return len(line) + 1 + len(following.lstrip().partition(" ")[0]) > room


def find_wrap(lines: Sequence[str]) -> Wrap | None:
    """The text's margin, judged by the lines that break in mid-sentence; None if it is not wrapped."""
    breaks = [(line, after) for line, after in pairwise(lines) if len(line) > 25 and runs_on(line, after)]
    broken = sorted(len(line) for line, _ in breaks)
    long_lines = sum(len(line) > 25 for line in lines)
    if not broken or len(broken) < long_lines / 12 or broken[len(broken) // 2] > _WIDEST_WRAP:
        return None
    # A stray long line, such as a web address, does not move the margin.
    width = broken[len(broken) * 99 // 100]
    if sum(len(line) > width + 12 for line in lines) > len(broken):
        return None
    stops = [after for line, after in pairwise(lines) if closed(line) and len(line) < 0.7 * width]
    spaced = stops.count("") > 0.8 * len(stops)
    # The widest line may be one that a sentence happens to end on.
    for margin in sorted({len(line) for line in lines if width <= len(line) <= width + 12}, reverse=True):
        exact = Wrap(margin, ragged=False, spaced=spaced)
        if sum(exact.forced(*each) for each in breaks) >= 0.9 * len(breaks):
            return exact
    lone_words = sum(line.isalpha() and line.islower() for line in lines)
    return Wrap(
        broken[len(broken) * 3 // 4], ragged=True, shattered=lone_words > len(broken) / 50, spaced=spaced
    )


def runs_on(line: str, following: str) -> bool:
    """Whether a sentence plainly goes on from one line of a text file to the other."""
    following = following.lstrip()
    return following[:1].islower() and not closed(line) and not ITEM_OPENING.match(following)


class Joiner:
    """Joins lines, keeping the hyphen of "anti-tank" and dropping that of "move-ment"."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._words: Counter[str] | None = None

    def join(self, lines: Sequence[str]) -> str:
        pieces: list[str] = []
        for line, following in pairwise(lines):
            broken = _BROKEN.search(line[-31:])
            if not broken:
                # A range or "and/or" that is broken after its sign has no space in it.
                unspaced = line[-1:] in ("-", "/") and line[-2:-1].isalnum()
                pieces.append(line if unspaced else line + " ")
            else:
                pieces.append(line if self._hyphenated(broken[1], following) else line[:-1])
        return " ".join(("".join(pieces) + lines[-1]).split())

    def _hyphenated(self, head: str, following: str) -> bool:
        """The document's own spelling decides; failing that, two whole words keep their hyphen."""
        found = _WORD.match(following)
        if not found or (found[0][0].isupper() and not head.isupper()):
            return True
        if self._words is None:
            whole = re.sub(r"-[ \t]*\n\s*", "_", self._text.lower())
            self._words = Counter(re.findall(r"[a-z_]+(?:-[a-z_]+)?", whole))
        words, head, tail = self._words, head.lower(), found[0].lower().partition("-")[0]
        if words[head + tail] or words[f"{head}-{tail}"]:
            return words[f"{head}-{tail}"] > words[head + tail]
        if _SPELLED_NUMBER.fullmatch(f"{head}-{tail}"):
            return True
        return min(len(head), len(tail)) > 2 and words[head] > 0 and words[tail] > 0
