"""What a book says about odds that fall between two columns, or beyond the last."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from rules_index.model.chart import Saying
from rules_index.model.rulebook import Case
from rules_index.parse.sentences import sentences

Rounding = Literal["down", "nearest", "up"]

_ODDS = re.compile(r"\b(?:odds|ratios?)\b", re.IGNORECASE)
_DOWN = r"favou?r of the defen|defender['’]s favou?r|\bround\w* (?:\w+ ){0,3}down|next lowe"
_UP = r"favou?r of the attack|attacker['’]s favou?r|\bround\w* (?:\w+ ){0,3}up\b"
_NEAREST = r"\bround\w* (?:\w+ ){0,3}to the (?:nearest|closest)\b"
_WAYS: tuple[tuple[Rounding, str], ...] = (("down", _DOWN), ("up", _UP), ("nearest", _NEAREST))
"""In order: "rounded down to the nearest column" is down."""
_LIMIT = re.compile(
    r"\b(?:attacks?|odds|ratios?)\b[^.]{0,40}"
    r"\b(?:(?:greater|less|more|worse|higher|lower|better) than|above|below)"
    r" \W?\d{1,2} ?(?:[-:–]|to) ?\d",
    re.IGNORECASE,
)
"""As in "Attacks at greater than 6:1 are treated as 6:1"."""


def rounding_in(cases: Sequence[Case]) -> tuple[Rounding, Saying | None]:
    """The first rule on rounding the odds; down, as in most games, where there is none."""
    for said in _sayings(cases):
        about_odds = _ODDS.search(said.text) and "round" in said.text.lower()
        for way, words in _WAYS if about_odds else ():
            if re.search(words, said.text, re.IGNORECASE):
                return way, said
    return "down", None


def limits_in(cases: Sequence[Case]) -> Saying | None:
    return next((said for said in _sayings(cases) if _LIMIT.search(said.text)), None)


def _sayings(cases: Sequence[Case]) -> Iterator[Saying]:
    for case in cases:
        for paragraph in case.paragraphs or () if case.in_play else ():
            if paragraph.role in ("rule", "item", "note") and re.search(
                "odds|ratio|ttack", paragraph.text, re.I
            ):
                for sentence in sentences(paragraph.text):
                    yield Saying(sentence, case.number, case.id, case.source)
