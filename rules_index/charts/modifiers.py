"""What the text round a table says: which modifiers apply, and what the results mean."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_index.model.chart import Modifier
from rules_index.model.text import Paragraph
from rules_index.parse.sentences import split_sentences
from rules_index.parse.spelled_numbers import number

_AMOUNT = r"\d{1,2}|one|two|three|four|five|six"
_WORDED = re.compile(
    rf"""\b(?P<verb>add|subtract|deduct)s?\ [+-]?(?P<amount>{_AMOUNT})\b(?:\ \([+-]?\d\))?
            \ (?:to|from)\ [^.,;]{{0,30}}?
            \b(?:roll|die|dice|DR|result|total)\b
        |^(?P<bare>add|subtract|deduct)\ (?P<plain>{_AMOUNT})\ (?:if|when|in|during|for)\b
        |\b(?:roll|DR)\ is\ (?P<passive>increased|reduced|decreased)\ by\ (?P<by>{_AMOUNT})\b
        |(?<![\w)])(?P<signed>[+-]\ ?\d{{1,2}})
            \ (?:DRM|(?:to|on|from)\ (?:the|its|his|their)\ (?:die|dice|roll|DR)\b|die.roll)
        |\b(?:DRM|modifier)\ of\ (?P<of>[+-]\d{{1,2}})\b""",
    re.VERBOSE | re.IGNORECASE,
)
_LISTED = re.compile(
    r"^(?P<lead>[+-] ?\d{1,2}):? (?!(?:column|shift|col|MP|VP)s?\b)\W{0,3}[A-Za-z]|[A-Za-z)][:"
    r"| ]{1,3}(?P<trail>[+-]\d{1,2})$"
)
_VARIABLE = re.compile(r"\b(?:for (?:each|every)|per)\b", re.IGNORECASE)
_SHIFT = re.compile(
    rf"\bshifts? (?:the (?:odds|column|attack) )?(?P<a>{_AMOUNT}) columns? (?:to the )?(?P<way>left|right)\b"
    rf"|\b(?P<b>{_AMOUNT})[- ]column shifts? (?:to the )?(?P<toward>left|right)\b",
    re.IGNORECASE,
)
"""As in "shift one column left" and "a two-column shift to the right"."""
_CODES = r"\S{1,12}?(?:(?:, | or | and )\S{1,4}?){0,5}"
_LEGEND = re.compile(rf"(?:^|(?<=[.;] ))({_CODES}(?: \(or {_CODES}\))?)(?: ?[=:] ?| [-–—|] )(?=\w)")
"""As in "DR = Defender retreats" and "A1, A2 (or D1, D2): Lose that many steps"."""
_GENERAL = re.compile(r"modifi|DRM", re.IGNORECASE)
_OF_ANOTHER_FIGURE = re.compile(
    r"\b(?:rating|strength|factor|value|allowance|cost|range)s? (?:modifi|adjust)", re.IGNORECASE
)
"""A heading such as "Strength Modifiers", whose figures are not added to the roll."""


def modifiers_under(paragraphs: Iterable[Paragraph]) -> tuple[Modifier, ...]:
    """Those of a chart's text. One that is listed under "Attacker" or the like says so."""
    found: list[Modifier] = []
    for heading, each in _headed(paragraphs):
        lead = f"{heading}: " if heading and not _GENERAL.search(heading) else ""
        listed = modifiers_in(each.text)
        if _OF_ANOTHER_FIGURE.search(heading):
            listed = tuple(one for one in listed if one.shifts or _WORDED.search(one.text))
        found += (replace(one, text=lead + one.text) for one in listed)
    return tuple(dict.fromkeys(found))


def with_its_figure(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """The paragraphs, in which a bare "+1 if ..." that is not added to the roll has its heading in front."""
    return [
        replace(each, text=f"{heading}: {each.text}")
        if _OF_ANOTHER_FIGURE.search(heading) and _LISTED.search(_plain_signs(each.text))
        else each
        for heading, each in _headed(paragraphs)
    ]


def _headed(paragraphs: Iterable[Paragraph]) -> Iterator[tuple[str, Paragraph]]:
    """Each paragraph that is no heading, with the heading of its list if it is an item."""
    heading = ""
    for each in paragraphs:
        if each.role == "subheading":
            heading = each.text.rstrip(":")
        else:
            yield heading if each.role == "item" else "", each


def _plain_signs(text: str) -> str:
    return re.sub("[–−](?= ?\\d)", "-", text)


def modifiers_in(text: str) -> tuple[Modifier, ...]:
    text = _plain_signs(text)
    found = []
    for start, end in split_sentences(text):
        sentence = text[start:end]
        worded = list(_WORDED.finditer(sentence))
        for place, each in enumerate(worded):
            # One sentence may give two: each then gets its own clause.
            first = each.start() if place else 0
            last = worded[place + 1].start() if place + 1 < len(worded) else len(sentence)
            found.append(Modifier(_value(each), sentence[first:last].strip(" ,;")))
        if shift := _SHIFT.search(sentence):
            way = 1 if (shift["way"] or shift["toward"]).lower() == "right" else -1
            found.append(Modifier(way * number(shift["a"] or shift["b"]), sentence, shifts=True))
        elif not worded and len(sentence) < 200 and (listed := _LISTED.search(sentence)):
            found.append(Modifier(int((listed["lead"] or listed["trail"]).replace(" ", "")), sentence))
    return tuple(dict.fromkeys(found))


def counts_again(modifier: Modifier) -> bool:
    """Whether it may apply several times over, as "+1 for each fort" does."""
    return bool(_VARIABLE.search(modifier.text))


def _value(found: re.Match[str]) -> int:
    if signed := found["signed"] or found["of"]:
        return int(signed.replace(" ", ""))
    rising = (found["verb"] or found["bare"] or found["passive"]).lower() in ("add", "increased")
    return number(found["amount"] or found["plain"] or found["by"]) * (1 if rising else -1)


def codes_in(cell: str) -> list[str]:
    """A result's codes: "A1/DR*" has A1, DR and *, and the A that a legend may explain."""
    pieces = re.findall(r"[^\s/,+*†]+|[*†]", cell) if len(cell) <= 12 else []
    return list(dict.fromkeys([cell, *pieces, *(piece.strip("0123456789") for piece in pieces)]))


def legend_in(lines: Iterable[str], cells: Iterable[str]) -> tuple[tuple[str, str], ...]:
    codes = {code for cell in cells for code in codes_in(cell) if code and not code.isdigit()}
    legend: dict[str, str] = {}
    for line in lines:
        marks = [mark for mark in _LEGEND.finditer(line) if codes & _codes_named(mark[1])]
        for mark, following in zip(marks, [*marks[1:], None], strict=False):
            meaning = line[mark.end() : following.start() if following else None].strip(" ;")
            for code in sorted(codes & _codes_named(mark[1])):
                legend.setdefault(code, meaning)
    return tuple(legend.items())


def _codes_named(label: str) -> set[str]:
    """ "D1, D2" explains both, and "D#" or "D(n)" every D."""
    codes = re.split(r", | \(?or | and ", label.removesuffix(")") if "(or " in label else label)
    return {re.sub(r"(?<=\w)(?:#|\([#nx]\))$", "", code) for code in codes}
