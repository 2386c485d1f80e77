"""A figure corrected with no instruction and no quotation marks: "Swamp costs four points, not three."."""

import re

from rules_index.compile.words import topic
from rules_index.model.amendment import Edit
from rules_index.parse.explanations import without_explanation
from rules_index.parse.sentences import sentences

_FIGURE = (
    r"(?<![\w./+−–-])(?:[+−–-]?\d{1,4}(?:st|nd|rd|th)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
    r"(?![\w/-]|\.\d)"
)
_UNIT = r"(?: [A-Za-z-]{1,20}){0,3}?"
_CONTRAST = re.compile(
    rf"(?P<new>{_FIGURE})(?P<unit>{_UNIT}),? \(?(?:not|instead of|rather than) (?:the )?(?P<old>{_FIGURE})\)?"
    r"(?P<following> [A-Za-z-]{1,20})?"
)
_SAYS_NOTHING = (
    "should say read state cost limit number value figure maximum correct actually typo rule case modifier"
)
_LONGEST = 300


def corrected_figure(entry: str, text: str, title: str) -> list[Edit]:
    """The edit that an entry of one sentence amounts to, if it tells of nothing but a figure in the text."""
    entry = without_explanation(entry)
    if len(entry) > _LONGEST or len(sentences(entry)) != 1:
        return []
    if contrast := _CONTRAST.search(entry):
        if _signed(contrast["new"]) in map(_signed, re.findall(_FIGURE, text)):
            return []  # it may be confirming that figure, against a misreading
        found = [(old, new) for old in sentences(text) if (new := _contrasted(old, contrast, title))]
    else:
        found = [(old, entry) for old in sentences(text) if old != entry and _blanked(old) == _blanked(entry)]
    return [Edit("replace", *found[0], said=entry)] if len(found) == 1 else []


def has_corrected_figure(entry: str, text: str) -> bool:
    """Whether the text has the figure that the entry calls right, and nowhere the one that it calls wrong."""
    contrast = _CONTRAST.search(entry[:_LONGEST])
    printed = set(map(_signed, re.findall(_FIGURE, text))) if contrast else set()
    return bool(contrast and _signed(contrast["new"]) in printed and _signed(contrast["old"]) not in printed)


def _blanked(sentence: str) -> str:
    return re.sub(_FIGURE, "#", sentence)


def _signed(figure: str) -> str:
    """With its minus sign, if any, as a hyphen."""
    return re.sub("[−–]", "-", figure)


def _contrasted(sentence: str, contrast: re.Match[str], title: str) -> str:
    """A word that the sentence lacks may make the entry a special case: "Cavalry pay four, not three"."""
    rest = re.sub(rf"{_FIGURE}|\b(?:not|instead of|rather than)\b", "", contrast.string)
    places = [
        found for found in re.finditer(_FIGURE, sentence) if _signed(found[0]) == _signed(contrast["old"])
    ]
    if len(places) != 1 or not topic(rest) <= topic(f"{title} {sentence} {_SAYS_NOTHING}"):
        return ""
    before, after = sentence[: places[0].start()], sentence[places[0].end() :]
    unit = topic(contrast["unit"] or contrast["following"] or "")
    # "1 hex" to "2 hex" is left for the player to read, as is a figure that counts something else.
    counts_something = bool(topic(after[1:].partition(" ")[0])) and after.startswith(" ")
    if ({contrast["old"], contrast["new"]} & {"1", "one"} and counts_something) or not unit <= topic(
        after[:40]
    ):
        return ""
    return before + contrast["new"] + after
