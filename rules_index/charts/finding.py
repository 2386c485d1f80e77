"""The tables of a rulebook that can be rolled on."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from rules_index.charts.keys import KEY, are_odds, in_order, spans_of
from rules_index.charts.modifiers import ROLLING, legend_in, modifiers_in, named_dice
from rules_index.model.chart import Chart
from rules_index.model.dice import parse_dice
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.slugs import words
from rules_index.model.text import Paragraph, Table, plain_text

TENS_AND_UNITS = "d66"
"""Two dice read one after the other, 11 to 66."""

_LINE = re.compile(
    rf"\W{{0,3}}(?P<lead>(?:on )?(?:a )?(?:DR|(?:die |dice )?roll|result)s?(?: ?=| o[fr])? ?)?(?P<key>{KEY})"
    r"(?P<mark> ?[.:=,)]| -)? (?P<result>\D.*)",
    re.IGNORECASE,
)
_RUN_ON = re.compile(
    rf"(?:^|(?<=[.,;:] ))(?:(?:and |or )?on an? )?(?P<key>(?![+-]){KEY})(?P<mark> ?[:=]| -)? (?=[A-Za-z])",
    re.I,
)
_CHART_TITLE = re.compile(r"^(?!how |us[ei]).*\b(?:table|chart|CRT)\b(?! of contents)", re.IGNORECASE)
_COMBAT = re.compile(r"\b(?:CRT|combat results?|fire table|odds)\b", re.IGNORECASE)
_OTHER_KEY = re.compile(
    r"\b(?:turns?|year|range|VPs?|points|strength|level|size|players|cost|hex\w*)\b", re.I
)
_ZERO_IS_ZERO = re.compile(
    r"\b(?:0|zero)\W{0,2}(?: is| equals| counts| means| =)[^.]{0,30}\b(?:zero|0)\W{0,4}"
    r"(?:and )?not (?:as )?(?:a )?\W?(?:ten|10)\b"
    r"|\b0\W? is (?:always )?(?:read|treated|counted) as (?:a )?\W?zero\b",
    re.IGNORECASE,
)
_NEARBY = 8


def charts_in(rulebook: Rulebook) -> list[Chart]:
    charts: list[Chart] = []
    taken: dict[str, int] = {}
    from_zero = any(_ZERO_IS_ZERO.search(case.text or "") for case in rulebook.cases)
    for place, case in enumerate(rulebook.cases):
        found = list(_charts_of_case(case, rulebook.cases[max(0, place - _NEARBY) : place + _NEARBY]))
        if not found and _CHART_TITLE.search(case.title) and len(case.title) < 80:
            found = [
                Chart("", case.title, "unparsed", case.number, case.id, case.source, in_play=case.in_play)
            ]
        for chart in found:
            if chart.rows and any((chart.title, chart.rows) == (other.title, other.rows) for other in charts):
                continue
            slug = "-".join(words(chart.title)[:8]) or "table"
            taken[slug] = taken.get(slug, 0) + 1
            dice = "1d10-1" if from_zero and chart.dice == "1d10" else chart.dice
            charts.append(replace(chart, dice=dice, id=slug if taken[slug] == 1 else f"{slug}~{taken[slug]}"))
    return charts


def _charts_of_case(case: Case, nearby: Sequence[Case]) -> Iterator[Chart]:
    paragraphs = case.paragraphs or ()
    tables = []
    for start, end, printed in _tables_in(paragraphs):
        context = (
            f"{case.title} {plain_text(paragraphs[max(0, start - 2) : start])} {_lead(paragraphs[start])}"
        )
        if table := _by_die(printed, context):
            tables.append((start, end, table))
    for place, (start, end, table) in enumerate(tables):
        before = paragraphs[tables[place - 1][1] if place else 0 : start]
        following = paragraphs[end : tables[place + 1][0] if place + 1 < len(tables) else None]
        # Between two tables, prose leads up to the second, while a list trails the first.
        after = [each for each in following if place + 1 == len(tables) or each.role != "rule"]
        rules = [each for each in (*before, *after) if each.role not in ("example", "commentary")]
        columns = list(table.headers[1:])
        combat = len(columns) > 2 and (are_odds(columns) or in_order(columns))
        cells = [cell for row in table.rows for cell in row[1:]]
        texts = (*paragraphs, *(each for other in nearby for each in other.paragraphs or ()))
        lines = [
            line
            for each in (texts if combat else following)
            for line in each.text.splitlines()
            if each.table is not table
        ]
        yield Chart(
            id="",
            title=_title(case, table, before, alone=len(tables) == 1),
            kind="combat" if combat else "die",
            case=case.number,
            link=case.id,
            source=replace(case.source, page=paragraphs[start].page or case.source.page),
            dice=_dice(table, f"{plain_text(before)} {_lead(paragraphs[start])}"),
            headers=table.headers,
            rows=table.rows,
            modifiers=modifiers_in(plain_text(rules)),
            legend=legend_in([line for line in lines if line.count("|") < 2], cells),
            in_play=case.in_play,
        )


def _tables_in(paragraphs: Sequence[Paragraph]) -> Iterator[tuple[int, int, Table]]:
    """Tables, and runs of lines that each open with a die result, with their places."""
    lines = [None if each.table else _result_line(each.text) for each in paragraphs]
    for _, group in groupby(range(len(lines)), lambda place: lines[place] is not None):
        places = list(group)
        run = [line for place in places if (line := lines[place])]
        # "1. ... 2. ... 3. ..." is a list of steps, unless something shows that these are results.
        if len(run) > 1 and any(
            line["lead"] or not line["key"].isdigit() or line["mark"] in (":", "=", " =") for line in run
        ):
            headers = ("Roll", "Result") if any(line["lead"] for line in run) else ()
            yield (
                places[0],
                places[-1] + 1,
                Table(headers, tuple((line["key"], line["result"]) for line in run)),
            )
        for place in places:
            if table := paragraphs[place].table or _run_on(paragraphs[place]):
                yield place, place + 1, table


def _run_on(paragraph: Paragraph) -> Table | None:
    """Results in one paragraph: "1-3 miss, 4-5 wound, 6 kill". They must cover the dice without a gap."""
    text = paragraph.text.replace("–", "-")
    marks = list(_RUN_ON.finditer(text)) if paragraph.role not in ("example", "commentary") else []
    keys = [mark["key"] for mark in marks]
    marked = all(mark["mark"] for mark in marks)
    if not in_order(keys) or not _likely_dice(keys) or (all(map(str.isdigit, keys)) and not marked):
        return None
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    results = [text[mark.end() : end].strip(" ,;") for mark, end in zip(marks, ends, strict=True)]
    if not any(". " in result for result in results[:-1]):
        results[-1] = results[-1].partition(". ")[0]  # what follows is about all of them
    return Table((), tuple((key, each.removesuffix(".")) for key, each in zip(keys, results, strict=True)))


def _lead(paragraph: Paragraph) -> str:
    """What stands before the first result, where they run on in a paragraph."""
    found = None if paragraph.table else _RUN_ON.search(paragraph.text)
    return paragraph.text[: found.start()] if found else ""


def _result_line(text: str) -> re.Match[str] | None:
    found = _LINE.fullmatch(text.replace("–", "-").replace("−", "-"))
    return found if found and (found["lead"] or found["mark"] or not found["key"].isdigit()) else None


def _by_die(table: Table, context: str) -> Table | None:
    """The table with the die results down its first column, if it is a die table at all."""
    grid = [row for row in (table.headers, *table.rows) if any(row)]
    width = max(map(len, grid), default=0)
    if width < 2 or len(grid) < 2:
        return None
    grid = [(*row, *[""] * (width - len(row))) for row in grid]
    while (
        len(grid) > 2
        and not spans_of(grid[1][0])
        and not any(map(spans_of, grid[0][1:]))
        and in_order([row[0] for row in grid[2:]])
    ):
        grid = [
            tuple(below or above for above, below in zip(*grid[:2], strict=True)),
            *grid[2:],
        ]  # two header rows
    turned = list(zip(*grid, strict=True))
    mirrored = [row[::-1] for row in grid]
    combat = bool(_COMBAT.search(f"{table.title} {context}"))
    for each in (grid, turned, mirrored):
        headed = not spans_of(each[0][0])
        headers, rows = (each[0], each[1:]) if headed else (("Roll", *[""] * (len(each[0]) - 1)), each)
        corner = headers[0] if headed else ""
        keys = [row[0] for row in rows]
        if not in_order(keys) or (len(keys) > 2 and are_odds(keys)):
            continue
        # With die results across the top, the corner cell names the rows.
        across = (
            each is turned
            and not ROLLING.search(corner)
            and _likely_dice(keys)
            and not _likely_dice(list(headers[1:]))
        )
        if across and (combat or ROLLING.search(context)) and any(label[:1] == "+" for label in headers):
            return Table(("Roll", *headers[1:]), tuple(map(tuple, rows)), table.title)
        implied = (
            each is grid
            and not _OTHER_KEY.search(corner)
            and (combat or ROLLING.search(f"{table.title} {context[-300:]}"))
        )
        if (
            ROLLING.search(corner)
            or (implied and _likely_dice(keys))
            or (headed and each is not mirrored and are_odds(list(headers[1:])) and len(headers) > 3)
        ):
            return Table(tuple(headers), tuple(map(tuple, rows)), table.title)
    return None


def _likely_dice(keys: list[str]) -> bool:
    """Whether the keys leave no gap, and cover at least the faces of one die. "+1" is a differential."""
    if any(key.startswith("+") for key in keys):
        return False
    spans = sorted(span for key in keys for span in spans_of(key))
    whole = all(before[1] + 1 == after[0] for before, after in pairwise(spans))
    return whole and spans[0][0] <= 3 and spans[-1][1] >= 6


def _dice(table: Table, before: str) -> str:
    ends = [end for row in table.rows for span in spans_of(row[0]) for end in span]
    lowest, highest = min(ends), max(ends)
    finite = [end for end in ends if math.isfinite(end)]
    if (lowest, highest) == (11, 66):
        return TENS_AND_UNITS
    if (lowest, highest) == (0, 9):
        return "1d10-1"
    exact = {(1, 6): "1d6", (2, 12): "2d6", (3, 18): "3d6", (1, 20): "1d20", (1, 100): "1d100"}
    named = named_dice(table.headers[0]) or named_dice(table.title)
    if named or (lowest, highest) in exact:
        return named or exact[int(lowest), int(highest)]
    if (named := named_dice(before)) and parse_dice(named).highest + 4 >= max(finite):
        return named
    if (lowest, highest) == (1, 10):
        return "1d10"
    return "1d6" if max(finite) <= 8 else "2d6" if max(finite) <= 14 else "3d6"


def _title(case: Case, table: Table, before: Sequence[Paragraph], alone: bool) -> str:
    subheading = next((each.text for each in reversed(before) if each.role == "subheading"), "")
    column = table.headers[1] if len(table.headers) == 2 and table.headers[1].lower() != "result" else ""
    titles = (case.title, subheading, column) if alone else (subheading, column, case.title)
    return next(filter(None, (table.title, *titles)), f"Table in {case.label}")
