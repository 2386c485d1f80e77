"""The turns and dates on which a rule says that something starts, stops or falls due."""

import re
from collections.abc import Iterator

from rules_index.model.letters import lowered
from rules_index.parse.spelled_numbers import NUMBERS, number

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    r"""\b(?:(?P<before>[0-3]?\d)\ )?
        (?P<month>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?
            |Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?
        (?:\ (?P<after>[0-3]?\d)(?:st|nd|rd|th)?)?,?\ (?:of\ )?(?P<year>(?:1\d|20)\d\d)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_WORDS = "|".join(sorted(NUMBERS, key=len, reverse=True))
_ONE = rf"(?:\d{{1,3}}(?![.:/]?\d)|{_WORDS})\b"
_TURNS = re.compile(
    rf"""\b(?:game[- ]?)?turns?\ \#?
            (?P<list>{_ONE}(?:(?:,?\ (?:and|or|&|to|through)\ |,\ ?|\ ?[-–]\ ?){_ONE}){{0,12}})
            (?!\ (?:hex|step|unit|block|card|corps|division|point|or\ more))
        |\bthe\ (?P<ordinal>{_WORDS}|\d{{1,2}}(?=st|nd|rd|th))(?:st|nd|rd|th)?
            \ (?:game[- ]?turn\b|turn\ of\ (?:the\ game|play)\b)
            (?!\ (?:after|following|in\ which|that|of\ (?!the\ game|play)))""",
    re.VERBOSE | re.IGNORECASE,
)
_PIECE = re.compile(rf"{_ONE}|to|through|[-–]", re.IGNORECASE)
WEATHER = r"(?:(?:light|heavy|deep) )?(?:mud|snow|rain|frost|freeze|fog|storm|blizzard|thaw|overcast)"
_WEATHER_TITLE = re.compile(
    rf"(?:effects of )?({WEATHER}|winter)(?: (?:weather|turns?|effects|rules))?", re.IGNORECASE
)
_IN_WEATHER = re.compile(
    rf"\b(?:in|during|on) (?:an? |all )?({WEATHER})(?: weather| (?:game.)?turns?|[,.;)]|$)", re.IGNORECASE
)
_LEADS = re.compile(
    r"\b(?:on|in|during|from|by|until|after|before|start(?:ing|s)?|begin(?:ning|s)?|commencing|with|as of"
    r"|(?:start|beginning|end|phase|segment) of|prior to|through)(?: the)? $",
    re.IGNORECASE,
)


def weather_named(title: str) -> str:
    found = _WEATHER_TITLE.fullmatch(title)
    return found[1].lower() if found else ""


def dates_in(text: str) -> Iterator[tuple[str, int]]:
    """Each date that has a month and a year, as 1942-10 or 1942-10-04, with where it starts."""
    for found in _DATE.finditer(text):
        day = found["before"] or found["after"]
        month = f"{found['year']}-{_MONTHS.index(lowered(found['month'])[:3]) + 1:02}"
        yield (f"{month}-{int(day):02}" if day and 0 < int(day) < 32 else month), found.start()


def turns_in(text: str) -> Iterator[tuple[list[tuple[int, int]], int, int]]:
    """Each mention of particular turns, as ranges, with where it starts and ends."""
    for found in _TURNS.finditer(text):
        ranges: list[tuple[int, int]] = []
        joined = False
        for piece in _PIECE.findall(found["list"] or found["ordinal"]):
            if not (piece.isdigit() or lowered(piece) in NUMBERS):
                joined = True
                continue
            ranges.append((ranges.pop()[0] if joined and ranges else number(piece), number(piece)))
            joined = False
        yield ranges, found.start(), found.end()


def due_in(sentence: str) -> str | None:
    """A condition that holds when this sentence comes into force, if it names a turn, date or weather."""

    def lead(start: int) -> str:
        found = _LEADS.search(sentence, max(0, start - 24), start)
        return found[0].lower() if found else ""

    tests = [
        f"turn is {first + lead(start).startswith('after')}"
        for ranges, start, _ in turns_in(sentence)
        if lead(start)
        for first, _ in ranges
    ]
    tests += [f"date is {found[:7]}" for found, start in dates_in(sentence) if lead(start)]
    tests += [f"weather is {kind.lower()}" for kind in _IN_WEATHER.findall(sentence)]
    return " or ".join(list(dict.fromkeys(tests))[:12]) or None
