"""Plain dice, such as 2d6+1."""

import re
from random import Random

from msgspec import Struct

from rules_index.errors import UmpireError

_TERM = re.compile(r"([+-])(?:(\d{0,9})d(\d{1,9}|%)|(\d{1,9}))", re.ASCII)
_LONGEST = 80
_MOST_DICE = 100
_MOST_FACES = 1000


class Dice(Struct, frozen=True):
    faces: tuple[int, ...]
    """Each die's number of faces; negative for a die that is subtracted."""
    plus: int = 0

    @property
    def lowest(self) -> int:
        return sum(1 if faces > 0 else faces for faces in self.faces)

    @property
    def highest(self) -> int:
        return sum(faces if faces > 0 else -1 for faces in self.faces)

    def throw(self, chance: Random) -> tuple[int, ...]:
        return tuple(chance.randint(1, abs(faces)) * (1 if faces > 0 else -1) for faces in self.faces)


def tidy(text: str) -> str:
    return re.sub(r" ?([+-]) ?", r"\1", " ".join(text.lower().replace("−", "-").split()))


def is_dice(text: str) -> bool:
    """Whether it is written as dice, possible or not."""
    return any(term[3] for term in _terms(text))


def parse_dice(text: str) -> Dice:
    if not is_dice(text):
        raise UmpireError("bad-dice", f"“{text[:_LONGEST]}” is not dice. Write them as d6, 2d6+1 or d%.")
    faces: list[int] = []
    plus = 0
    for term in _terms(text):
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            plus += sign * int(term[4])
            continue
        count, size = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
        if not (1 <= count <= _MOST_DICE - len(faces) and 2 <= size <= _MOST_FACES):
            limits = f"1 to {_MOST_DICE} dice of 2 to {_MOST_FACES} faces"
            raise UmpireError("bad-dice", f"“{tidy(text)}” cannot be rolled. Umpire rolls {limits}.")
        faces += [sign * size] * count
    return Dice(tuple(faces), plus)


def _terms(text: str) -> list[re.Match[str]]:
    if len(text) > _LONGEST:
        return []
    signed = f"+{tidy(text)}"
    terms = list(_TERM.finditer(signed))
    return terms if "".join(term[0] for term in terms) == signed else []
