"""The abbreviations that a text spells out. An expansion is always the text's own words."""

import re
from collections.abc import Iterator

_SHORT = r"(?P<short>[A-Z][A-Za-z&/]{0,5}[A-Z])(?:['’]?s)?"
_AFTER_ITS_WORDS = re.compile(
    rf"""\((?:(?i:abbr\.?|abbreviated(?:\ as)?|hereafter|or|also\ called),?\ )?
         ["“‘]{{0,2}}{_SHORT}["”’]{{0,2}}[),;]
       | ,?\ (?:abbreviated(?:\ as)?|hereafter(?:\ called)?)\ ["“]?(?P<bare>[A-Z]{{2,7}})\b""",
    re.VERBOSE,
)
_BEFORE_ITS_WORDS = re.compile(
    rf"\b{_SHORT}(?: \(| ?= ?| [-–—] |: | stands for )(?P<words>[A-Za-z][A-Za-z /-]{{3,70}})"
)
_WORD = re.compile(r"[A-Za-z][A-Za-z'’]*")
_SMALL = frozenset({"of", "the", "and", "to", "for", "in", "at", "on", "a", "per"})
_LOOK_BACK = 90


def is_abbreviation(text: str) -> bool:
    return bool(re.fullmatch(_SHORT, text))


def find_abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """Each abbreviation with its expansion: "Zone of Control (ZOC)", "ZOC (Zone of Control)", "ZOC = ..."."""
    for found in _AFTER_ITS_WORDS.finditer(text):
        short = found["short"] or found["bare"]
        before = re.split(
            r"[^A-Za-z'’ /-]", text[max(0, found.start() - _LOOK_BACK) : found.start()].rstrip(' ”"')
        )[-1]
        starts = [word.start() for word in _WORD.finditer(before)]
        if words := next((before[at:] for at in reversed(starts) if spells(short, before[at:])), None):
            yield short, words.strip()
    for found in _BEFORE_ITS_WORDS.finditer(text):
        after = found["words"]
        ends = [word.end() for word in _WORD.finditer(after)]
        whole = len(after.rstrip())
        # The words must stop where the abbreviation does, or a sentence's first words could pass for them.
        if ends and ends[-1] == whole and spells(found["short"], after):
            yield found["short"], after.rstrip()


def spells(short: str, phrase: str) -> bool:
    """Whether the letters are the words' initials, small words counted or not, or lie within one word."""
    letters = "".join(filter(str.isalpha, short)).lower()
    words = [word.lower() for word in _WORD.findall(phrase)]
    if not words or words[0] in _SMALL or words[-1] in _SMALL or letters in words:
        return False
    if len(words) == 1:
        return (
            len(letters) == 2
            and len(words[0]) > 8
            and words[0][0] == letters[0]
            and letters[1] in words[0][3:]
        )
    left = {letters}
    for word in words:
        left = {rest[1:] for rest in left if rest[:1] == word[0]} | (left if word in _SMALL else set())
    return "" in left
