"""The signs that a number at the start of a block is a case, or is not. Each has a weight and an example."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules_index.model.blocks import Block
from rules_index.parse.looks import dangles, is_emphasised, is_title
from rules_index.parse.outline.conventions import Candidate
from rules_index.read.unwrap import closed

_FIRST_SIGN = re.compile(r"[^\w(\[]{0,4}(?P<bracket>[(\[])?\W?(?P<sign>\w)")
_QUANTITY = re.compile(r"(?:[MVC]Ps?|[xX×])(?:$|[.,;)]| [a-z\d(])")
_FRACTION = re.compile(r"\d+\.(?:0|50?|[27]5|33|6[67])")
_A_LINE = 40
"""In characters: longer than a label."""
_A_SENTENCE = 60
_LOOK_BACK = 6
"""In blocks, past sidebars and captions, for the text that a number may carry on."""
_RARE, _COMMON, _NEARLY_ALL = 0.1, 0.2, 0.8
"""Shares of a book's cases."""

_Opening = Literal["quotation", "no word", "capital", "bracket", "small letter", "figure", "figures only"]


class Seen:
    """A candidate, with what stands round it."""

    def __init__(self, candidate: Candidate, blocks: Sequence[Block]) -> None:
        self.candidate, self.marker, self.block = candidate, candidate.marker, blocks[candidate.at]
        self.emphasised = is_emphasised(self.block)
        self.alone = not candidate.words and candidate.at + 1 < len(blocks)
        self._blocks = blocks

    @cached_property
    def opens_with(self) -> _Opening:
        """How the words after the number begin."""
        words = self._blocks[self.candidate.at + 1].text if self.alone else self.candidate.words
        if words[:1] in ("“", "‘") and len(words) > _A_LINE:
            return "quotation"
        first = _FIRST_SIGN.match(words)
        if (
            not first
            or words[0] in ",;)"
            or (_QUANTITY.match(words) and _FRACTION.fullmatch(self.marker.number))
        ):
            return "no word"
        if first["sign"].isupper() or self.block.form == "heading":
            return "capital"
        if first["bracket"]:
            return "bracket"
        if first["sign"].islower():
            return "small letter"
        return "figure" if is_title(words) or len(words) > _A_SENTENCE else "figures only"

    @cached_property
    def follows(self) -> Literal["an end", "a dangling word", "a line with no stop"]:
        """How the text before the number ends."""
        at = self.candidate.at
        before = next(
            (each for each in self._blocks[max(0, at - _LOOK_BACK) : at][::-1] if each.place == "body"), None
        )
        if not before or before.form in ("heading", "table") or closed(before.text) or is_title(before.text):
            return "an end"
        if dangles(before.text):
            return "a dangling word"
        return "a line with no stop" if len(before.text) > _A_LINE and before.form != "item" else "an end"


class Sign(Struct, frozen=True):
    name: str
    weight: int
    example: str
    holds: Callable[[Seen], bool]


OF_ANY_CASE = (
    Sign("emphasised", 2, "**6.3** Overruns", lambda seen: seen.emphasised),
    Sign("before a capital", 2, "6.3 Overruns", lambda seen: seen.opens_with == "capital"),
    Sign("before a bracket", 1, "6.3 (optional) Overruns", lambda seen: seen.opens_with == "bracket"),
    Sign("before a quotation", 1, "6.3 “Overrun” means …", lambda seen: seen.opens_with == "quotation"),
    Sign("before a title with a figure", 1, "6.3 1942 Scenario", lambda seen: seen.opens_with == "figure"),
    Sign("before figures only", -3, "6.3 4 2", lambda seen: seen.opens_with == "figures only"),
    Sign(
        "before a small letter", -4, "6.3 applies here too.", lambda seen: seen.opens_with == "small letter"
    ),
    Sign("before no word", -4, "1.5 MPs a hex", lambda seen: seen.opens_with == "no word"),
    Sign("alone on its line", -2, "6.3", lambda seen: seen.alone),
    Sign(
        "closing a bracket",
        -1,
        "6.3) The",
        lambda seen: seen.marker.bracket == ")" and seen.opens_with != "quotation",
    ),
    Sign(
        "misread, with no bracket",
        -3,
        "6,3 Overruns",
        lambda seen: seen.marker.form == "damaged" and not seen.marker.bracket,
    ),
    Sign("in a sidebar", -4, "| 6.3 Overruns |", lambda seen: seen.block.place == "sidebar"),
    Sign(
        "in a plain list",
        -2,
        "• 6.3 Overruns",
        lambda seen: seen.block.form == "item" and not seen.emphasised,
    ),
    Sign("after a dangling word", -4, "… see / 6.3", lambda seen: seen.follows == "a dangling word"),
    Sign(
        "after a line with no stop",
        -1,
        "… may move / 6.3",
        lambda seen: seen.follows == "a line with no stop",
    ),
)
"""What the number's own block shows, and the one before it."""


def of_this_book(likely: Sequence[Candidate], blocks: Sequence[Block]) -> tuple[Sign, ...]:
    """How a number compares with the book's habits, which those that look like cases show."""
    brackets = Counter(each.marker.bracket for each in likely)
    usual = brackets.most_common(1)[0][0]
    common = {each for each, uses in brackets.items() if uses >= _COMMON * len(likely)} | {usual}
    common |= {"("} if usual == "[" else set()  # as OCR often reads it
    has_stops = sum(each.marker.stop for each in likely) >= _RARE * len(likely)
    depths = Counter(map(_depth, likely))
    emphasised = Counter(_depth(each) for each in likely if is_emphasised(blocks[each.at]))
    bold = {depth for depth, uses in emphasised.items() if uses > _NEARLY_ALL * depths[depth]}
    return (
        Sign("in the book's brackets", 3, "[6.2] [6.3]", lambda seen: seen.marker.bracket == usual != ""),
        Sign("in strange brackets", -3, "6.2 (6.3)", lambda seen: seen.marker.bracket not in common),
        Sign("with a strange stop", -2, "6.2 6.3.", lambda seen: seen.marker.stop and not has_stops),
        Sign(
            "plain among bold",
            -2,
            "**6.2** 6.3",
            lambda seen: _depth(seen.candidate) in bold and not seen.emphasised,
        ),
    )


def _depth(candidate: Candidate) -> tuple[int, int]:
    groups = candidate.marker.number.split(".")
    return len(groups), len(groups[-1])


def weight_of(candidate: Candidate, blocks: Sequence[Block], signs: Sequence[Sign]) -> float:
    """Above 0 it looks like a case."""
    seen = Seen(candidate, blocks)
    return sum(sign.weight for sign in signs if sign.holds(seen))
