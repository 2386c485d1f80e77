"""Case numbers: how they are typed, ordered and nested."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.shape import parts_of

Style = Literal["dotted", "decimal", "mixed"]
Path = tuple[int, ...]
"""A number's place in its book, outermost first: 6.37 is (6, 3, 7) or (6, 37), by the book's style."""

LETTERED = 10_000
"""Added to a letter's rank in a path, so that 3.2a and 3.2.1 stay apart."""
CHAPTER = 20_000
"""Added to a chapter letter's rank, so that lettered chapters follow numbered sections."""

DOTTED = r"\d{1,3}(?:\.\d{1,4}){1,6}"
"""The pattern of a case number's figures: 6.37, 9.1.1.2. It has no groups, so it fits into any other."""
CASE_NUMBER = rf"[A-Z]?{DOTTED}"
"""The same, perhaps led by its chapter's letter: A12.14."""
PREFIXED = r"(?![dpvx]\d)[a-z]{1,2}\d{3}[a-z]?"
"""Numbers such as r203 and e001b; but not a die, a page, a version or a multiple: d100."""
HYPHENATED = r"\d{1,2}(?:-\d{1,2}){1,3}"

_LONGEST = 60
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN: dict[str, int] = {"x" * (n // 10) + _UNITS[n % 10]: n for n in range(1, 40)}

_LEAD = re.compile(r"(?:(?:case|rule|section|module|paragraph|para|sec)s?\b\.?|§+|#)\s*", re.IGNORECASE)
_ARABIC = re.compile(
    r"""(?P<chapter>[A-Za-z]\.?)?                       # A12.14, A.7
        (?P<digits>\d{1,4}(?:\.\d{1,4}){0,6})
        (?P<tail>(?:[ .]?\([A-Za-z0-9]{1,6}\)           # 8(b), 8 (b)(ii)
                   |[ .]?[A-Za-z]{1,7}(?![A-Za-z])      # 702.15b, 8(b)ii
                   |(?<=[A-Za-z)])[ .]?\d{1,2}(?!\d)    # 8(b)2
                 ){0,3})""",
    re.VERBOSE,
)
_ROMAN = re.compile(r"(?P<numeral>[IVX]{1,7})(?P<tail>(?:\.[A-Za-z0-9]{1,4}|\([a-z0-9]{1,4}\)){0,4})")
_HYPHENATED = re.compile(HYPHENATED)
_USUAL = re.compile(rf"{CASE_NUMBER}.*|\d{{1,2}}[a-z]?|[IVX]+\..*")
_PIECE = re.compile(r"[A-Za-z]+|\d+")


def normalise(typed: str) -> str | None:
    """The number as Umpire prints it: "[6.37]", "6.37." and "case 6.37" all give "6.37"."""
    text = " ".join(typed.split())
    if len(text) > _LONGEST:
        return None
    text = _unwrap(text)
    if lead := _LEAD.match(text):
        text = _unwrap(text[lead.end() :])
    if (found := _ROMAN.fullmatch(text)) and found["numeral"].lower() in ROMAN:
        return None if text == "I" else text
    if _HYPHENATED.fullmatch(text) or re.fullmatch(PREFIXED, text):
        return text
    found = _ARABIC.fullmatch(text)
    if not found or not all(_is_label(piece) for piece in _PIECE.findall(found["tail"].lower())):
        return None
    return (found["chapter"] or "").upper() + found["digits"] + found["tail"].lower().replace(" ", "")


def _unwrap(text: str) -> str:
    text = text.rstrip(".:,;? ")
    if text[:1] + text[-1:] in ("[]", "()", "{}"):
        text = text[1:-1]
    return text.strip().rstrip(".")


def _is_label(piece: str) -> bool:
    """A letter, a numeral or the two run together ("bii"), but not a word or an ordinal's ending."""
    doubled = len(piece) == 2 and piece[0] == piece[1]
    return piece.isdigit() or len(piece) == 1 or doubled or piece in ROMAN or piece[1:] in ROMAN


def loose_key(number: str) -> str:
    """Equal for the ways one number is written: "7(a)", "7a" and "7 (A)"."""
    key = ""
    for piece in _PIECE.findall(number.lower()):
        key += "." + piece if piece.isdigit() and key[-1:].isdigit() else piece
    return key


def letter_rank(letters: str) -> int:
    """1 for "a", 26 for "z", 27 for "aa"."""
    rank = 0
    for letter in letters.lower():
        rank = rank * 26 + ord(letter) - ord("a") + 1
    return rank


class Scheme(Struct, frozen=True):
    """How one book's numbers nest. Letters and outline items nest alike in every style."""

    style: Style = "dotted"
    """Dotted: 9.1.12 under 9.1. Decimal: 6.37 under 6.3. Mixed: 1.09.14 under 1.09.1 under 1.09."""
    hundreds: bool = False
    """Whether rule 702 stands in chapter 7."""
    patterns: tuple[str, ...] = ()
    """Patterns for those of the book's numbers that have an unusual shape, such as MOV-3 or 5-1."""

    def sort_key(self, number: str) -> Path:
        """Orders numbers as the book does, parents first. What is no number sorts last."""
        steps = self._steps(number.replace("-", ".") if _HYPHENATED.fullmatch(number) else number)
        return tuple(rank for rank, _ in steps) if steps else (2 * CHAPTER,)

    def ancestors(self, number: str) -> tuple[str, ...]:
        """The numbers that it may stand under, nearest first. A section is given as both 6.0 and 6."""
        if _HYPHENATED.fullmatch(number):
            return tuple(each.replace(".", "-") for each in self.ancestors(number.replace("-", ".")))
        found: list[str] = []
        for _, name in reversed(self._steps(number)[:-1]):
            if "." in number and name[-1].isdigit() and "." not in name and not self.hundreds:
                found.append(f"{name}.0")
            found.append(name)
        return tuple(found)

    def _steps(self, number: str) -> list[tuple[int, str]]:
        """Each level's rank, with the number cut off at that level."""
        if (found := _ROMAN.fullmatch(number)) and found["numeral"].lower() in ROMAN:
            return [(ROMAN[found["numeral"].lower()], found["numeral"]), *_tail_steps(found)]
        if re.fullmatch("[A-Z]", number):
            return [(CHAPTER + letter_rank(number), number)]
        if not (found := _ARABIC.fullmatch(number)):
            return self._unusual_steps(number)
        chapter = found["chapter"] or ""
        steps = [(CHAPTER + letter_rank(chapter[0]), chapter[0].upper())] if chapter else []
        if chapter.endswith("."):
            # A chapter's preamble, A.7, comes before its first section, A1.
            return [*steps, (int(found["digits"].partition(".")[0]) - LETTERED, number)]
        return steps + self._digit_steps(chapter, found["digits"]) + _tail_steps(found)

    def _unusual_steps(self, number: str) -> list[tuple[int, str]]:
        """The levels of a number of any other shape: MOV, MOV-3 and MOV-3.1."""
        parts = parts_of(number)
        if not parts:
            return []
        letters = "".join(_PIECE.findall(parts.lead))
        steps = [(CHAPTER + letter_rank(letters[:3]), letters)] if letters else []
        for rank, name in replace(self, hundreds=False)._digit_steps(parts.lead, ".".join(parts.counts)):
            steps.append((rank, number[: len(name)]))
        for piece in _PIECE.finditer(number, len(number) - len(parts.tail)):
            rank = int(piece[0]) if piece[0].isdigit() else LETTERED + letter_rank(piece[0])
            steps.append((rank, number[: piece.end()]))
        return steps

    def _digit_steps(self, chapter: str, digits: str) -> list[tuple[int, str]]:
        first, *groups = digits.split(".")
        steps = [(int(first) // 100, first[:-2])] if self.hundreds and len(first) == 3 else []
        name = chapter + first
        steps.append((int(first), name))
        while groups and not int(groups[-1]):
            groups.pop()
        for place, group in enumerate(groups):
            by_digit = self.style == "decimal" if place == 0 else self.style == "mixed"
            name += "."
            for piece in group if by_digit else [group]:
                name += piece
                steps.append((int(piece), name))
        return steps


def _tail_steps(found: re.Match[str]) -> list[tuple[int, str]]:
    steps: list[tuple[int, str]] = []
    for piece in _PIECE.finditer(found.string, found.start("tail")):
        label = piece[0].lower()
        if label.isdigit():
            rank = int(label)
        else:
            rank = LETTERED + (ROMAN[label] if steps and label in ROMAN else letter_rank(label[:2]))
        closed = found.string[piece.end() : piece.end() + 1] == ")"
        steps.append((rank, found.string[: piece.end() + closed]))
    return steps


def infer_scheme(numbers: Iterable[str]) -> Scheme:
    """The scheme that best explains a book's numbers, or the few of them that its errata name."""
    numbers = list(numbers)
    return Scheme(*_nesting(numbers), _unusual_patterns(numbers))


def _unusual_patterns(numbers: Sequence[str]) -> tuple[str, ...]:
    """A plain 101 is unusual only in a book with no dotted numbers."""
    found = [parts for number in numbers if not _USUAL.fullmatch(number) and (parts := parts_of(number))]
    if any("." in number for number in numbers):
        found = [parts for parts in found if not parts.shape.joint.isdigit()]
    return tuple(sorted({parts.pattern for parts in found}))


def _nesting(numbers: Sequence[str]) -> tuple[Style, bool]:
    """The style, and whether rules are counted in hundreds."""
    spelt = filter(None, map(_groups, numbers))
    known = {groups: place for place, groups in enumerate(dict.fromkeys(spelt))}
    long_rules = sum(len(groups[0]) == 3 for groups in known)
    hundreds = 2 * long_rules > len(known)
    deep = [groups for groups in known if len(groups) > 2]
    if _by_digit(known, 2) > max(len(deep) / 4, 1):
        return "mixed", hundreds
    padded = sum(len(groups) > 1 and groups[1].startswith("0") and int(groups[1]) > 0 for groups in known)
    decimal = not hundreds and _by_digit(known, 1) > len(deep) + padded
    return "decimal" if decimal else "dotted", hundreds


def _groups(number: str) -> tuple[str, ...]:
    """The figures between its points, whatever leads them."""
    if found := _ARABIC.fullmatch(number):
        return tuple(found["digits"].split("."))
    parts = parts_of(number)
    return tuple(parts.counts) if parts and parts.lead else ()


def _by_digit(known: dict[tuple[str, ...], int], place: int) -> int:
    """How many numbers end on a figure like 37 at this place, with no count up through 10 before them."""
    return sum(
        len(groups) == place + 1 and int(groups[place]) > 10 and known.get((*groups[:place], "10"), at) >= at
        for groups, at in known.items()
    )
