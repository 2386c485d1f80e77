"""Who gave an answer and when, from the line over it or the signature under it."""

import re

from msgspec import Struct

from rules_index.parse.dates import first_date

# All that a byline holds besides a name and a date.
_WORDING = re.compile(
    r"""\b(?:wrote|writes|said|says|replied|replies|(?:originally[ ])?posted|answered|per|by|on|at|from:
        |(?:post|reply|message)[ ]\#?\d+|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,
        |\d{1,2}:\d\d(?:[ ]?[ap]m)?)(?!\w)|<[^<>]*>""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_NAME = 6
"""In words, with a role: "Ann Oakes, the game's designer"."""


class Byline(Struct, frozen=True):
    author: str = ""
    date: str | None = None

    def or_else(self, other: "Byline") -> "Byline":
        """This one, with what it lacks taken from the other."""
        return Byline(self.author or other.author, self.date or other.date)


def read_byline(text: str) -> Byline:
    """The name and date in "On 4 March 2009, Ann Oakes wrote:" or "Ann Oakes, 3/14/09"."""
    dated = first_date(text)
    rest = f"{text[: dated[1]]} {text[dated[2] :]}" if dated else text
    words = _WORDING.sub(" ", rest).strip(" ,.:;-–—").split()
    return Byline(" ".join(words) if len(words) <= _LONGEST_NAME else "", dated[0] if dated else None)
