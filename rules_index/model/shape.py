"""Case numbers of any shape, such as r203, MOV-3, §12, Art. 5, 4/2 and 7B."""

import re

from msgspec import Struct

ANY_NUMBER = (
    r"(?P<lead>[^\W\d_]{1,9}(?:\.? |[-./:])?|[§#¶] ?|)"
    r"(?P<figures>\d{1,4}(?:[-./:]\d{1,4}){0,5})"
    r"(?P<tail>(?:[A-Za-z]\d{0,2})?)"
)
_ANY_NUMBER = re.compile(ANY_NUMBER)
_LETTERS = re.compile(r"[^\W\d_]+")
_JOINT = re.compile(r"[-./:]")


class Shape(Struct, frozen=True):
    """What all the numbers of one book have in common."""

    lead: str
    """What stands before the figures. Its letters count only by their case, unless they are a word:
    r203 and e001 have the lead "a", MOV-3 has "A-", and Art. 5 has "art. "."""
    joint: str = ""
    """With no lead, what tells the number from a plain figure: the "/" of 4/2, "A" for 7B, "000" for 101."""


DOTTED_SHAPE = Shape("", ".")


class Parts(Struct, frozen=True):
    """A number taken apart: "MOV-", "3.1" and "a"."""

    lead: str
    figures: str
    tail: str

    @property
    def counts(self) -> list[str]:
        return _JOINT.split(self.figures)

    @property
    def shape(self) -> Shape:
        if self.lead.endswith(" "):
            return Shape(self.lead.lower())
        if self.lead:
            return Shape(_LETTERS.sub(lambda letters: "a" if letters[0].islower() else "A", self.lead))
        if joint := _JOINT.search(self.figures):
            return Shape("", joint[0])
        return Shape("", "A" if self.tail.isupper() else "000" if len(self.figures) > 2 else "0")

    @property
    def pattern(self) -> str:
        """Matches this number, and the others with its very lead."""
        tail = "[a-z]?"
        if self.lead:
            lead = re.escape(self.lead)
            return rf"{f'(?i:{lead})' if len(self.lead) > 1 else lead}\d{{1,4}}(?:\.\d{{1,4}}){{0,5}}{tail}"
        joint = self.shape.joint
        endings = {"A": r"\d{1,3}[A-Z]\d{0,2}", "000": rf"\d{{3,4}}{tail}", "0": rf"\d{{1,2}}{tail}"}
        return endings.get(joint) or rf"\d{{1,3}}(?:{re.escape(joint)}\d{{1,3}}){{1,5}}{tail}"


def parts_of(number: str) -> Parts | None:
    found = _ANY_NUMBER.fullmatch(number)
    return Parts(*found.groups()) if found else None


def shape_of(example: str) -> Shape | None:
    """The shape of a number as a player types it: "r203", "[R-12]"."""
    parts = parts_of(" ".join(example.split()).strip("[]().:"))
    return parts.shape if parts else None
