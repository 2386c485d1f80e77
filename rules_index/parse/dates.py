"""The date that a document gives itself, told from the dates of the battle it is about."""

import re
from collections.abc import Iterator, Sequence

from rules_index.model.blocks import Block
from rules_index.model.letters import lowered

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
# No board wargame has errata older than this.
_YEAR = r"(?P<year>19[5-9]\d|20\d\d)"
_FORMS = tuple(
    re.compile(rf"(?<![\w./-]){form}(?![\d/]|[.-]\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/.](?P<month>[01]?\d)[-/.]{_DAY}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
        rf"(?P<one>[0-3]?\d)(?:/|[.-](?=\d\d?[.-]\d{{4}}))(?P<other>[0-3]?\d)[/.-](?:{_YEAR}"
        rf"|(?P<short>\d\d))",
        rf"{_MONTH},? {_YEAR}",
        _YEAR,
    )
)
_CUE = re.compile(
    r"""\b(?:as[ ]of|revis(?:ed|ion)|updated?|dated?|effective|compiled|published|issued|version
        |edition|errata|addenda
        |faq|q[ ]?&[ ]?a|questions|answers|rulings|clarifications|posted
        |rules|v\d[\d.]{0,6})\b(?:[ ](?:on|in|of|from|through|to))?[\s\d.:,(~•|–—-]{0,12}(?:\w{3,9},[ ])?$""",
    re.IGNORECASE | re.VERBOSE,
)
# "Rules of 1985" may name the war.
_A_TITLES_YEAR = re.compile(r"rules(?: (?:of|from))?\s*$", re.IGNORECASE)
_COPYRIGHT = re.compile(r"(?:©|\(c\)|copyright)[ ,]{0,2}$", re.IGNORECASE)
_COPYRIGHT_YEARS = re.compile(
    r"(?:©|\(c\)|copyright) ?(?P<first>(?:19|20)\d\d)(?: ?[-–] ?|, )(?P<last>(?:19|20)\d\d|\d\d)\b",
    re.IGNORECASE,
)
_DATES_A_PART = re.compile(
    r"(?:\W|added|updated?|new|questions|answers|rulings|replies|as of|of|from|on|in|and)*", re.IGNORECASE
)
# "Presented by A. Player - March 27, 2025".
_CREDIT = re.compile(
    r"\b(?:created|prepared|edited|compiled|written|maintained|updated) by\b[^.?!]{3,45}$", re.I
)
_OPENING, _CLOSING, _SHORT = 12, 3, 60


def find_date(blocks: Sequence[Block]) -> str | None:
    """YYYY, YYYY-MM or YYYY-MM-DD: the latest of those at the head or foot that are best vouched for."""
    edges = [*blocks[:_OPENING], *blocks[_OPENING:][-_CLOSING:]]
    found = [dated for block in edges if not block.rows for dated in _dates(block.text[:600])]
    return max(found)[1] if found else None


def first_date(text: str) -> tuple[str, int, int] | None:
    """The first date in a line that gives at least a month, and where it stands."""
    for form in _FORMS[:-1]:
        if (found := form.search(text)) and (date := _written(found)):
            return date, *found.span()
    return None


def heading_date(text: str) -> str | None:
    """The date of a line that only dates what follows: "Added 4 March 2009"."""
    found = first_date(text) if len(text) < _SHORT and text[-1:] != "." else None
    return found[0] if found and _DATES_A_PART.fullmatch(text[: found[1]] + text[found[2] :]) else None


def _dates(text: str) -> Iterator[tuple[int, str]]:
    """Each date that may be the document's, with how sure that is."""
    for years in _COPYRIGHT_YEARS.finditer(text):
        yield 0, years["first"][: 4 - len(years["last"])] + years["last"]
    taken: list[range] = []
    for form in _FORMS:
        for found in form.finditer(text):
            if any(found.start() in span for span in taken):
                continue
            taken.append(range(*found.span()))
            before, date = text[max(0, found.start() - 50) : found.start()], _written(found)
            bare_year = form is _FORMS[-1]
            closes_a_line = len(text) < _SHORT and len(text) - found.end() < 3
            if not date:
                continue
            if _COPYRIGHT.search(before):
                yield 0, date
            elif _CREDIT.search(before) and len(date) > 4 and len(text) - found.end() < 3:
                yield 2, date
            elif _CUE.search(before) and not (bare_year and _A_TITLES_YEAR.search(before)):
                yield 1 if bare_year else 3, date
            elif closes_a_line and not bare_year and (len(date) > 7 or not before):
                yield 2, date


def _written(found: re.Match[str]) -> str | None:
    parts = found.groupdict()
    short = parts.get("short")
    year = parts["year"] or f"{19 if short and short > '59' else 20}{short}"
    month, day = parts.get("month"), int(parts.get("day") or 0)
    if parts.get("one"):
        low, day = sorted((int(found["one"]), int(found["other"])))
        if low != day <= 12:
            return year  # 3/4/2005 is March in one country and April in another.
        month = str(low)
    if not month:
        return year
    number = int(month) if month.isdecimal() else _MONTHS.index(lowered(month)[:3]) + 1
    if not 1 <= number <= 12 or day > 31:
        return None
    return f"{year}-{number:02}" + (f"-{day:02}" if day else "")
