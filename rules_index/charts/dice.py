"""The dice that a book uses: its die, how it reads them, and which are rolled on each chart."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules_index.charts.keys import spans_of
from rules_index.model.chart import DiceUse, Saying
from rules_index.model.dice import FROM_ZERO, TENS_AND_UNITS
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.sentences import sentences
from rules_index.parse.spelled_numbers import number

ROLLING = re.compile(
    r"\b(?:die|dice|(?:die)?roll\w{0,3}|(?-i:DRM?s?)|\d?d(?:6|8|10|12|20|66|100|r))\b|\bd%", re.IGNORECASE
)

_OF_A_DIE = re.compile(r"sided|d\d|zero|0(?<!\w0)")
"""A quick test for the cases that may say what die is used."""
_SIDED = re.compile(r"\b(six|eight|ten|twelve|twenty|6|8|10|12|20)[- ]sided\b|\b\d?d(6|8|10|12|20)\b", re.I)
_NAMED = re.compile(
    r"""\b(?P<count>[1-4]?)d(?P<size>6|8|10|12|20|66|100)\b
        |(?P<percent>\bd%|\bpercentile\b)
        |\b(?P<spelled>a|the|one|two|three|[123])(?:\ \(\d\))?
            \ (?:(?P<sided>six|eight|ten|twenty|6|8|10|20)[- ]sided\ )?(?P<noun>die|dice)\b(?![- ]roll)""",
    re.VERBOSE | re.IGNORECASE,
)
"""As in "2d6", "percentile dice" and "two ten-sided dice"."""
_ZERO_IS_ZERO = re.compile(
    r"\b(?:0|zero)\W{0,2}(?: is| equals| counts| means| =)[^.]{0,30}\b(?:zero|0)\W{0,4}"
    r"(?:and )?not (?:as )?(?:a )?\W?(?:ten|10)\b"
    r"|\b0\W? is (?:always )?(?:read|treated|counted) as (?:a )?\W?zero\b"
    r"|\b(?:die|d10)\b[^.]{0,40}\b(?:read|numbered)(?: as| from)? 0 ?(?:-|–|to|through) ?9\b",
    re.IGNORECASE,
)
_EACH_ROLLS = re.compile(r"\b(?:each|both) (?:player|side)s? (?:then )?rolls? ", re.IGNORECASE)
_MARGIN = re.compile(
    r"\bsubtract\w* the (?:lower|smaller|loser|defender)[^.]{0,40}\b(?:total|roll|score|result)"
    r"|\bdifference (?:between|of|in) the (?:two )?(?:\w+ )?(?:totals|rolls|scores|results)\b",
    re.IGNORECASE,
)
_HIT = r"(?:hits?|success(?:es)?)"
_POOL = re.compile(
    r"\b(?:as many dice as|(?:die|dice|d6|d10) (?:for each|per)|(?:number of )dice equal)\b", re.I
)
_HITS_LOW = re.compile(
    r"\b(?:equal to or (?:lower|less)|(?:less|lower) than or equal|or (?:less|lower))\b", re.I
)
_HITS_HIGH = re.compile(r"\b(?:equal to or (?:higher|greater)|(?:greater|higher) than or equal)\b", re.I)
_HITS_ON = re.compile(
    rf"\b(?:each|every|any) (?:(?:die )?roll of )?(?:an? )?\W?(?P<a>\d|five|six)"
    rf"(?:\W? or (?:an? )?\W?\w+)?\W?(?: rolled)? (?:is|scores|counts as|causes) (?:a|one) {_HIT}"
    rf"|\b{_HIT} on (?:an? )?(?:roll of )?(?:an? )?\W?(?P<b>\d|five|six)\b",
    re.IGNORECASE,
)
"""As in "each 6 is a hit" and "hits on a 5 or 6"."""
_HIGHEST = re.compile(r"\bhighest (?:single )?die\b", re.IGNORECASE)
_AS_DIGITS = re.compile(r"\btens\b[^.]{0,80}\b(?:units|ones)\b|\b11 (?:to|through) 66\b", re.IGNORECASE)
_USUAL = {(1, 6): "1d6", (2, 12): "2d6", (3, 18): "3d6", (1, 20): "1d20", (1, 100): "1d100", (2, 20): "2d10"}
"""The dice whose results are exactly these."""
_MOST_USES = 6


class Die(Struct, frozen=True):
    """The book's own die."""

    faces: int | None
    """None where the book never says."""
    from_zero: bool


def die_of(book: Rulebook) -> Die:
    texts = [text for case in book.cases if _OF_A_DIE.search(text := (case.text or "").lower())]
    named = Counter(number(a or b) for text in texts for a, b in _SIDED.findall(text))
    zero = any(_ZERO_IS_ZERO.search(text) for text in texts)
    return Die(named.most_common(1)[0][0] if named else 10 if zero else None, zero)


def dice_named(text: str, faces: int) -> list[str]:
    """The dice that a text names, in order. `faces` are those of "a die"."""
    found = []
    for each in _NAMED.finditer(text):
        if each["percent"] or each["size"]:
            size = each["size"] or "100"
            found.append(TENS_AND_UNITS if size == "66" else f"{each['count'] or 1}d{size}")
        elif each["noun"].lower() == "die" or each["spelled"].lower() != "the":
            count = 1 if each["noun"].lower() == "die" else number(each["spelled"].lower().replace("a", "1"))
            found.append(f"{count}d{number(each['sided']) if each['sided'] else faces}")
    return found


def dice_for(keys: Sequence[str], texts: Sequence[str], die: Die) -> str:
    """The dice of a chart with these rows. `texts` may name them; the first that does is believed."""
    spans = [span for key in keys for span in spans_of(key)]
    low, high = min(span[0] for span in spans), max(span[1] for span in spans)
    finite = [end for span in spans for end in span if math.isfinite(end)]
    if min(finite) >= 11 and 56 < max(finite) <= 66:
        return TENS_AND_UNITS
    if max(finite) > 66:
        return "1d100-1" if low == 0 else "1d100"
    faces = die.faces or (10 if (low, high) in ((0, 9), (1, 10)) else 6)
    named = next((found[-1] for text in texts if (found := dice_named(text, faces))), "")
    exact = _USUAL.get((int(low), int(high))) if math.isfinite(high - low) else None
    # The text round a chart may speak of other rolls, but a chart's own header does not.
    if exact and not dice_named(texts[0], faces) and not (named == "1d10" and exact == "1d6"):
        return exact
    likely = f"1d{faces}" if max(finite) <= faces + 3 else "2d6" if max(finite) <= 14 else "3d6"
    dice = named or likely
    return "1d10-1" if dice == "1d10" and (die.from_zero or (low, high) == (0, 9)) else dice


def are_a_roll(keys: Sequence[str]) -> bool:
    """Whether rows are those of two dice, which few other things are numbered like: from 2 to 12 or so."""
    spans = [span for key in keys for span in spans_of(key)]
    return len(spans) > 5 and spans[0] == (2, 2) and spans[-1][1] >= 12


def opposed_dice(text: str, die: Die) -> str:
    """The dice of a rule that has each side roll and takes the difference; else nothing."""
    each = _EACH_ROLLS.search(text)
    named = dice_named(text[each.end() : each.end() + 30], die.faces or 6) if each else []
    return f"{named[0]} vs {named[0]}" if named and _MARGIN.search(text) else ""


def uses_in(book: Rulebook, die: Die) -> list[DiceUse]:
    """The ways of rolling that the rules name, the more particular first."""
    found: dict[str, DiceUse] = {}
    plain: dict[str, DiceUse] = {}
    for case in book.cases:
        rules = " ".join(each.text for each in case.paragraphs or () if each.role in ("rule", "item"))
        if case.in_play and ROLLING.search(rules):
            for use in _uses(case, rules, die):
                (plain if use.title == use.dice else found).setdefault(use.dice, use)
    pooled = any(use.example for use in found.values())  # "4d6" is then only one size of pool
    return [*found.values(), *(() if pooled else plain.values())][:_MOST_USES]


def _uses(case: Case, rules: str, die: Die) -> Iterator[DiceUse]:
    faces, pooled = die.faces or 6, bool(_POOL.search(rules))
    for sentence in sentences(rules):
        said = Saying(sentence, case.number, case.id, case.source)
        hit = re.search(rf"\b{_HIT}\b", sentence, re.IGNORECASE)
        if hit and pooled and _HITS_LOW.search(sentence):
            yield DiceUse("4 dice hitting on 2 or less", "Dice that count hits", said, example=True)
        elif hit and (on := _HITS_ON.search(sentence)) and (pooled or on["a"]):
            least = number(on["a"] or on["b"])
            way = "" if least == faces else " or less" if least <= 2 else " or more"
            yield DiceUse(f"4 dice hitting on {least}{way}", "Dice that count hits", said, example=True)
        elif hit and pooled and _HITS_HIGH.search(sentence):
            yield DiceUse("4 dice hitting on 5 or more", "Dice that count hits", said, example=True)
        elif _HIGHEST.search(sentence) and pooled:
            yield DiceUse("3 dice highest vs 2 dice highest", "The highest die of each side", said, True)
        elif _MARGIN.search(sentence) and (both := opposed_dice(rules, die)):
            yield DiceUse(both, "Opposed roll", said)
        elif _AS_DIGITS.search(sentence) and faces == 6:
            yield DiceUse(TENS_AND_UNITS, "Two dice as tens and units", said)
        elif re.search(r"\broll", sentence, re.IGNORECASE) and not pooled:
            for dice in dice_named(sentence, faces):
                dice = FROM_ZERO if die.from_zero and dice == "1d10" else dice
                yield DiceUse(dice, dice, said)
