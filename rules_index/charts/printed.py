"""The tables of a case however they are printed: as a grid, as a list of results, or run on in a sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rules_index.charts.keys import KEY, are_odds, follows, in_order, odds_of, spans_of
from rules_index.model.text import Paragraph, Table

_RESULT_LINE = re.compile(
    rf"\W{{0,3}}?(?P<lead>(?:on )?(?:a )?(?:DR|(?:die |dice )?roll|result)s?(?: ?=| o[fr])? ?)?(?P<key>{KEY})"
    r"(?P<mark> ?[.:=,)]| -)? (?P<result>\D.*)",
    re.IGNORECASE,
)
"""As in "2-7: The day is clear" and "On a roll of 6, it routs"."""
_RUN_ON = re.compile(
    rf"(?:^|(?<=[.,;:] )|(?<=\())(?:(?:and |or )?on an? (?:(?:die )?roll of )?)?(?P<key>(?![+-]){KEY})"
    r"(?:(?P<mark> ?[:=] | - |-)| )(?=[A-Za-z])",
    re.IGNORECASE,
)
"""The keys in "1-3 miss, 4-5 wound, 6 kill" and in "1-N, 2-NE, 3-SE"."""
_FEWEST_FACES = 6


class Printed(Struct, frozen=True):
    table: Table
    start: int
    end: int
    """The paragraphs of its case that it takes up."""
    lead: str = ""
    """What stands before the first result, where they run on in a paragraph."""
    listed: bool = False
    """True for lines and sentences, which are a table only if they are rolled on."""
    within: str = ""
    """The key of the row that it runs on in, where one result calls for another roll."""


def printed_in(paragraphs: Sequence[Paragraph]) -> list[Printed]:
    found: list[Printed] = []
    for at, paragraph in enumerate(paragraphs):
        run_on = [] if paragraph.table or paragraph.role == "example" else list(_run_on(paragraph.text, at))
        piece = None if run_on and not run_on[0].lead else _piece(paragraph, at)
        if piece and found and (whole := _joined(found[-1], piece, paragraphs)):
            found[-1] = whole
        else:
            found += [piece] if piece else run_on
    tables = [each for each in found if len(each.table.rows) > (1 if each.listed else 0)]
    return [each for table in tables for each in (table, *_inner(table))]


def _piece(paragraph: Paragraph, at: int) -> Printed | None:
    if paragraph.table:
        return Printed(paragraph.table, at, at + 1)
    line = _RESULT_LINE.fullmatch(re.sub("[–−]", "-", paragraph.text))
    # "1. ... 2. ... 3. ..." is a list of steps, unless something shows that these are results.
    if not line or (line["key"].isdigit() and line["mark"] in (".", ")") and not line["lead"]):
        return None
    headers = ("Roll", "Result") if line["lead"] else ()
    return Printed(Table(headers, ((line["key"], line["result"]),)), at, at + 1, listed=True)


def _joined(first: Printed, second: Printed, paragraphs: Sequence[Paragraph]) -> Printed | None:
    """One table of two, where the second has the first's further rows or further columns."""
    if any(each.role != "caption" for each in paragraphs[first.end : second.start]):
        return None
    upper, lower = first.table, second.table
    if not upper.rows or not lower.rows or first.lead:
        return None
    if _has_further_columns(upper, lower):
        rows = tuple((*left, *right[1:]) for left, right in zip(upper.rows, lower.rows, strict=True))
        whole = replace(upper, headers=(*upper.headers, *lower.headers[1:]), rows=rows)
        return replace(first, table=whole, end=second.end)
    # A piece after a page break has the same headers, or none, or its first row taken for them.
    more = (lower.headers, *lower.rows) if lower.headers and spans_of(lower.headers[0]) else lower.rows
    same = more is not lower.rows or lower.headers in ((), upper.headers) or second.listed
    keys = [row[0] for row in (*upper.rows[-2:], more[0])]
    if same and len(more[0]) == len(upper.rows[0]) and in_order(keys):
        return replace(first, table=replace(upper, rows=(*upper.rows, *more)), end=second.end)
    return None


def _has_further_columns(left: Table, right: Table) -> bool:
    if [row[0] for row in left.rows] != [row[0] for row in right.rows] or not left.headers[1:]:
        return False
    labels = [*left.headers[1:], *right.headers[1:]]
    if not right.headers[1:] or not are_odds(labels):
        return bool(right.headers[1:]) and in_order(labels)
    return (odds_of(left.headers[-1]) or 0) < (odds_of(right.headers[1]) or 0)


def _inner(printed: Printed) -> Iterator[Printed]:
    for row in printed.table.rows if not printed.lead else ():
        for each in _run_on(row[1], printed.start) if len(row) == 2 else ():
            yield replace(each, within=row[0])


def _run_on(text: str, at: int) -> Iterator[Printed]:
    """Results in one paragraph. They must cover the faces of a die without a gap."""
    text = text.replace("–", "-")
    marks = list(_RUN_ON.finditer(text))
    while marks:
        run = marks[:1]
        for mark in marks[1:]:
            if follows(run[-1]["key"], mark["key"]):
                run.append(mark)
            elif mark["mark"] or not mark["key"].isdigit():
                break
        keys = [mark["key"] for mark in run]
        plain = all(map(str.isdigit, keys)) and not all(mark["mark"] for mark in run)
        if len(run) > 1 and not plain and _covers_a_die(keys):
            results = [text[mark.end() : after.start()].strip(" ,;") for mark, after in pairwise(run)]
            results.append(_last_result(text[run[-1].end() :], several=any(". " in r for r in results)))
            rows = tuple((key, each.removesuffix(".")) for key, each in zip(keys, results, strict=True))
            yield Printed(Table((), rows), at, at + 1, text[: run[0].start()], listed=True)
            marks = marks[marks.index(run[-1]) :]
        marks = marks[1:]


def _covers_a_die(keys: list[str]) -> bool:
    return spans_of(keys[0])[0][0] <= 3 and spans_of(keys[-1])[-1][1] >= _FEWEST_FACES


def _last_result(rest: str, several: bool) -> str:
    """Up to the bracket that holds the list; and one sentence, unless the others have `several`."""
    depth = 0
    for at, letter in enumerate(rest):
        depth += (letter == "(") - (letter == ")")
        if depth < 0 or (not several and rest[at : at + 2] == ". "):
            return rest[:at]
    return rest
