"""A spreadsheet's value as its number format shows it: case 3.10 is stored as 3.1, and odds 2:1 as a time."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from rules_index.read.symbols import fraction

_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*;?')
# A quoted or escaped literal; padding, or a colour or locale in brackets; the digits' places; anything else.
_PIECE = re.compile(
    r'"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]|(General|[#0?.][#0?.,]*(?:\\? ?[#0?]*/[#0?\d]+)?)|(.)', re.I
)
_LARGEST = 1e15


def shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float() if abs(value) < _LARGEST:
            return _number(value, number_format[:200])
        case time():
            return _clock(value.hour, value.minute, number_format)
        case timedelta():
            return _clock(*divmod(round(value.total_seconds() / 60), 60), number_format)
        case datetime() | date():
            return _date(value, number_format)
    return str(value)


def is_mistaken_date(value: object, number_format: str) -> bool:
    """Whether this may be "1-2" or "1/2", which a spreadsheet takes for a day of this year as it is typed."""
    return isinstance(value, date) and "y" not in number_format.lower()


def _number(value: float, number_format: str) -> str:
    """A format has up to three sections: for positive numbers, for negative ones, and for zero."""
    sections = [each.removesuffix(";") for each in _SECTION.findall(number_format) if each] or ["General"]
    wanted = 1 if value < 0 else 2 if value == 0 else 0
    section = sections[wanted] if wanted < len(sections) else sections[0]
    sign = "-" * (value < 0 and len(sections) == 1)
    pieces = _PIECE.findall(section)
    value = abs(value) * (100 if any(other == "%" for *_, other in pieces) else 1)
    if (
        sum(bool(places) for _, _, places, _ in pieces) > 1
        or "@" in section
        or re.search(r"\[[<>=]", section)
    ):
        return f"{'-' * (wanted == 1)}{_figures(value, 'General')}"
    return sign + "".join(
        _figures(value, places) if places else quoted + escaped + other
        for quoted, escaped, places, other in pieces
    )


def _figures(value: float, places: str) -> str:
    if places.lower() == "general":
        return f"{value:.10g}"
    if "/" in places:
        units, part = divmod(Fraction(value).limit_denominator(99), 1)
        return f"{units or ''}{fraction(str(part.numerator), str(part.denominator))}" if part else str(units)
    before, _, after = places.partition(".")
    after = after.replace(",", "")[:10]
    rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-len(after)), ROUND_HALF_UP)
    units_shown, _, decimals = f"{rounded:{',' * (',' in before)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units_shown.zfill(before.count("0")) + f".{decimals}" * bool(decimals)


def _clock(hours: int, minutes: int, number_format: str) -> str:
    """Odds that were typed "2:1" are shown as "2:01", and are given so."""
    return f"{hours:0{2 if 'hh' in number_format.lower() else 1}}:{minutes:02}"


def _date(value: date, number_format: str) -> str:
    if is_mistaken_date(value, number_format):
        return f"{value.day} {value:%b}"
    return f"{value.year:04}-{value.month:02}-{value.day:02}"
