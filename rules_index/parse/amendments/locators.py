"""How errata point into a case: "the last two sentences of the second paragraph", "item (b)"."""

import re
from collections.abc import Callable
from typing import Any

from rules_index.model.amendment import Locator
from rules_index.model.letters import lowered
from rules_index.parse.amendments.quotes import QUOTE

# Each locator is stood in for by one private-use character, as quotations are.
PLACE = "[\ue800-\uefff]"
_FIRST, _MOST = 0xE800, 0x800

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"two": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4}
_UNITS: dict[str, Any] = {
    "par": "paragraph", "¶": "paragraph", "sen": "sentence", "bul": "bullet", "ite": "item", "poi": "item",
    "ste": "item", "sub": "item", "exa": "example", "not": "note", "exc": "exception", "tit": "title",
    "hea": "title", "tab": "table", "cha": "table",
}  # fmt: skip
_ORDINAL = rf"""(?:(?:second|next|2nd|third)[- ](?:to[- ]|from[- ])?(?:the[ ])?last|penultimate|last|final
    |opening|{"|".join(_ORDINALS)}|\d{{1,2}}(?:st|nd|rd|th))"""
_UNIT = r"(?:paragraphs?|paras?\b\.?|¶|sentences?|bullet(?:ed[ ]item|[ ]point)?s?|items?|points?|steps?)"
_CARDINAL = rf"(?:\d{{1,2}}|{'|'.join(_CARDINALS)})"
# "3rd and 4th", "3-5".
_JOINT = r"(?:[ ](?:and|&|through|thru|to)[ ]|[ ]?[-–/][ ]?)"
_PAIR = re.compile(r" (?:and|&) |/", re.IGNORECASE)
REMARK = r"(?:remark|comment|phrase|clause|statement|wording|words?|text|note|part|bit|reference|qualifier)"
"""What errata call a few words of a sentence."""
_LOCATOR = re.compile(
    rf"""(?<!\w)(?:the[ ])?(?:(?:entire|whole|existing|current)[ ])?(?:
        (?P<ordinal>{_ORDINAL})(?:{_JOINT}(?:the[ ])?(?P<until>{_ORDINAL})|[ ](?P<count>two|three|four
        |[234]))?
            [ ](?P<counted>{_UNIT}|example|note|exception)
      | (?P<quoted>sentence|paragraph|bullet)[ ](?:(?:that|which)[ ])?(?:begin|start)(?:s|n?ing)?
            (?:[ ]with)?[ ,:]{{1,2}}(?P<opening>{QUOTE})
      | (?P<several>sentences|paragraphs|bullets)[ ]\#?(?P<first>{_CARDINAL}){_JOINT}\#?(?P<last>{_CARDINAL})
      | (?P<bracketed>(?:parenthetical|bracketed)(?:[ ]{REMARK})?(?![ ]?(?:{REMARK})?:?[ ]?{QUOTE})
            |{REMARK}[ ]in[ ](?:parenthes[ei]s|brackets))
      | (?P<numbered>{_UNIT}|sub-?(?:case|paragraph|section))[ ]?(?:\#|no\.[ ]?|number[ ])?
            (?P<label>\(\w{{1,4}}\)|(?:\d{{1,2}}|[b-z]|a(?=[),:.])|[ivx]{{2,4}}
                |{_CARDINAL})\b(?![.]\d)\)?)
      | (?P<only>example|exception|title|heading|(?<=the[ ])(?:note|table|chart|paragraph(?![ ]?:)))
    )(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_OUTER_FIRST = {"parenthesis": 3, "sentence": 2, "bullet": 1, "item": 1}


class Places:
    """A text with its locators set aside."""

    def __init__(self, text: str, words: Callable[[str], str]) -> None:
        self._words = words
        self._found: list[tuple[Locator, str]] = []
        self.text = _LOCATOR.sub(self._set_aside, text, _MOST)

    def within(self, text: str) -> tuple[Locator, ...]:
        """The locators in a stretch of the text, outermost first."""
        found = [self._found[ord(token) - _FIRST][0] for token in re.findall(PLACE, text)]
        return tuple(sorted(found, key=lambda locator: _OUTER_FIRST.get(locator.unit, 0)))

    def restore(self, text: str) -> str:
        return re.sub(PLACE, lambda token: self._found[ord(token[0]) - _FIRST][1], text)

    def _set_aside(self, found: re.Match[str]) -> str:
        self._found.append((self._locator(found), found[0]))
        return chr(_FIRST + len(self._found) - 1)

    def _locator(self, found: re.Match[str]) -> Locator:
        if found["bracketed"]:
            return Locator("parenthesis")
        named = found["counted"] or found["quoted"] or found["several"] or found["numbered"] or found["only"]
        unit = _UNITS[lowered(named)[:3]]
        if found["several"]:
            first, last = _figure(found["first"]), _figure(found["last"])
            return Locator(unit, first, _count(first, last, found[0]))
        if found["opening"]:
            return Locator(unit, label=self._words(found["opening"]).rstrip(".… "))
        if found["label"]:
            label = found["label"].strip("()").lower()
            figure = _figure(label)
            if figure and unit != "item":
                return Locator(unit, figure)
            return Locator("item", label=str(figure or label))
        if not found["ordinal"]:
            return Locator(unit)
        index, count = _rank(found["ordinal"]), _COUNTS.get((found["count"] or "").lower(), 1)
        if found["until"]:
            return Locator(unit, index, _count(index, _rank(found["until"]), found[0]))
        return Locator(unit, index - count + 1 if index < 0 else index, count)


def _figure(word: str) -> int:
    """3 for "3" or "three"; 0 for any other label."""
    if word.isdecimal():
        return int(word)
    return _CARDINALS.index(word.lower()) + 1 if word.lower() in _CARDINALS else 0


def _count(first: int, last: int, words: str) -> int:
    """How many there are from first to last. A pair that are no neighbours make no one stretch, so none."""
    apart = last - first
    return apart + 1 if first * last > 0 and (apart == 1 or (apart > 1 and not _PAIR.search(words))) else 0


def _rank(ordinal: str) -> int:
    word = lowered(ordinal)
    if word in ("last", "final"):
        return -1
    if word.endswith(("last", "penultimate")):
        return -3 if word.startswith("third") else -2
    if word[0].isdecimal():
        return int(word[:-2])
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else 1
