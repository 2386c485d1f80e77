"""Dice as games use them: totals, d66, pools that count hits, the highest die, and opposed rolls."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules_index.errors import UmpireError

TENS_AND_UNITS = "d66"
"""Two dice read one after the other, 11 to 66."""
FROM_ZERO = "d0-9"
"""A ten-sided die whose 0 is a zero."""

_TERM = re.compile(r"([+-])(?:(\d{0,9})d(0-9(?!\d)|\d{1,9}|%)|(\d{1,9}))", re.ASCII)
_POOL = re.compile(
    r"""(?P<count>\d{0,9})(?:d(?P<size>\d{1,9})),?\ ?
        (?:(?P<highest>(?:keep(?:ing)?\ )?(?:the\ )?highest)
        |(?:(?P<sign><=|>=|[≤≥=])|hit(?:s|ting)?(?:\ on)?(?:\ an?)?)\ ?(?P<figure>\d{1,4})s?
            (?:-(?P<upto>\d{1,4})|(?P<low>-|\ or\ (?:less|lower|under))
            |(?P<high>\+|\ or\ (?:more|higher|over)))?)""",
    re.VERBOSE | re.ASCII,
)
"""As in "4d6<=2", "4d6 hitting on 5+" and "3d6 highest"."""
_IN_WORDS = re.compile(r"^(\d{1,9}) (?:die|dice)\b")
_AGAINST = re.compile(r" (?:vs?\.?|versus|against) ")
_LONGEST = 80
_MOST_DICE = 100
_MOST_FACES = 1000


class Dice(Struct, frozen=True):
    faces: tuple[int, ...]
    """Each die's number of faces; negative for a die that is subtracted."""
    plus: int = 0
    read: Literal["total", "digits", "hits", "highest"] = "total"
    hits: tuple[int, int] = (0, 0)
    """The lowest and the highest face that hit."""
    from_zero: bool = False
    against: "Dice | None" = None
    """The other side's dice, in an opposed roll."""

    def throw(self, chance: Random) -> tuple[int, ...]:
        """This side's faces."""
        return tuple(chance.choice(self._faces_of(size)) for size in self.faces)

    def value(self, faces: Sequence[int]) -> int:
        """What these faces come to, before `plus`."""
        if self.read == "digits":
            return int("".join(map(str, faces)))
        if self.read == "hits":
            return sum(self.hits[0] <= face <= self.hits[1] for face in faces)
        return max(faces) if self.read == "highest" else sum(faces)

    def can_give(self, value: int) -> bool:
        if self.read == "digits":
            return value in self.chances()
        ends = [[end(self._faces_of(size)) for size in self.faces] for end in (min, max)]
        low, high = (0, len(self.faces)) if self.read == "hits" else map(self.value, ends)
        return low <= value <= high

    def chances(self) -> dict[int, float]:
        """The chance of each value of this side's dice, before `plus`."""
        found: dict[int, float] = {0: 1}
        for size in self.faces:
            faces = self._faces_of(size)
            grown: dict[int, float] = defaultdict(float)
            for (value, chance), face in product(found.items(), faces):
                grown[self._with(value, face)] += chance / len(faces)
            found = grown
        return dict(sorted(found.items()))

    def _with(self, value: int, face: int) -> int:
        if self.read == "digits":
            return 10 * value + face
        return max(value, face) if self.read == "highest" else value + self.value([face])

    def _faces_of(self, size: int) -> range:
        return range(size, 0) if size < 0 else range(size) if self.from_zero else range(1, size + 1)


def tidy(text: str) -> str:
    """In small letters and without loose spaces; "1d6 + -1" is "1d6-1"."""
    text = " ".join(text.lower().replace("−", "-").split()).removeprefix("roll ")
    return re.sub(r" ?([+-]) ?(?!vs?\b|against|versus)", r"\1", text).replace("+-", "-")


def is_dice(text: str) -> bool:
    """Whether it is written as dice, possible or not."""
    sides = _sides(text)
    return 0 < len(sides) < 3 and all(_POOL.fullmatch(side) or _terms(side) for side in sides)


def parse_dice(text: str, die: int = 6, hits_low: bool | None = None) -> Dice:
    """`die` is the game's die, for "3 dice". `hits_low` is which way "hitting on 2" goes in the game."""
    if not is_dice(text):
        raise _refused(f"“{text[:_LONGEST]}” is not dice. Write them as d6, 2d6+1, d66, d% or 4d6<=2.")
    first, *other = (_one_side(side, hits_low) for side in _sides(text, die))
    return replace(first, against=other[0]) if other else first


def _sides(text: str, die: int = 6) -> list[str]:
    sides = _AGAINST.split(tidy(text)) if len(text) <= _LONGEST else []
    return [_IN_WORDS.sub(rf"\1d{die}", side).replace("percentile", "d%") for side in sides]


def _one_side(text: str, hits_low: bool | None) -> Dice:
    if pool := _POOL.fullmatch(text):
        faces = _handful(text, int(pool["count"] or 1), int(pool["size"]))
        if pool["highest"]:
            return Dice(faces, read="highest")
        return Dice(faces, read="hits", hits=_hits(pool, faces[0], hits_low))
    terms = _terms(text)
    plus = sum(int(term[1] + term[4]) for term in terms if term[4])
    thrown = [term for term in terms if term[3]]
    if any(term[3] == "66" for term in thrown):
        if [term[0] for term in thrown] not in (["+d66"], ["+1d66"]):
            raise _refused("d66 is two dice read as tens and units, and is rolled by itself.")
        return Dice((6, 6), plus, "digits")
    faces = ()
    for term in thrown:
        size = {"%": 100, "0-9": 10}.get(term[3]) or int(term[3])
        more = _handful(text, int(term[2] or 1), size, len(faces))
        faces += more if term[1] == "+" else tuple(-each for each in more)
    zeros = {term[1] + term[3] == "+0-9" for term in thrown}
    if any(term[3] == "0-9" for term in thrown) and zeros != {True}:
        raise _refused("Dice that are read from 0 to 9 cannot be subtracted, or mixed with others.")
    return Dice(faces, plus, from_zero=zeros == {True})


def _handful(text: str, count: int, size: int, already: int = 0) -> tuple[int, ...]:
    if not (1 <= count <= _MOST_DICE - already and 2 <= size <= _MOST_FACES):
        limits = f"1 to {_MOST_DICE} dice of 2 to {_MOST_FACES} faces"
        raise _refused(f"“{text}” cannot be rolled. Umpire rolls {limits}.")
    return (size,) * count


def _hits(pool: re.Match[str], size: int, hits_low: bool | None) -> tuple[int, int]:
    figure = int(pool["figure"])
    if pool["upto"] or pool["sign"] == "=":
        return figure, int(pool["upto"] or figure)
    if pool["low"] or pool["high"] or pool["sign"]:
        hits_low = bool(pool["low"]) or pool["sign"] in ("<=", "≤")
    elif hits_low is None:
        if 1 < figure < size:
            raise _refused(f"Say which way the dice hit: “{figure} or less”, or “{figure} or more”.")
        hits_low = figure == 1
    return (1, figure) if hits_low else (figure, size)


def _terms(text: str) -> list[re.Match[str]]:
    """The dice and figures of a total; nothing if the text is not one."""
    signed = f"+{text}"
    terms = list(_TERM.finditer(signed))
    whole = "".join(term[0] for term in terms) == signed
    return terms if whole and any(term[3] for term in terms) else []


def _refused(message: str) -> UmpireError:
    return UmpireError("bad-dice", message)
