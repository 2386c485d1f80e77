"""Finding the charts of a rulebook. Each is read and checked by itself, so that a bad one stops nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from rules_index.charts import dice
from rules_index.charts.checks import cell_problem, problem_of
from rules_index.charts.keys import columns_of
from rules_index.charts.modifiers import legend_in, modifiers_under, with_its_figure
from rules_index.charts.naming import Homes, title_of, without_number
from rules_index.charts.printed import Printed, printed_in
from rules_index.charts.rounding import limits_in, rounding_in
from rules_index.charts.shapes import as_differences, die_tables, with_short_corner
from rules_index.compile.words import title_key
from rules_index.model.chart import Chart, Charts
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.slugs import words
from rules_index.model.text import Paragraph, Table, plain_text
from rules_index.parse.sentences import sentences
from rules_index.parse.table_headers import NAMES_A_CHART

_CHART_TITLE = re.compile(r"^(?!how |us[ei]).{0,70}\b(?:table|chart|CRT)\b(?! of contents).{0,30}$", re.I)
_COMBAT = re.compile(r"\b(?:CRT|combat results?|fire table|odds)\b", re.IGNORECASE)
_KEY_HEADERS = re.compile(r"(?:result|code|symbol)s?\|(?:meaning|explanation|description|effect)s?", re.I)
"""The headers of a chart's key, which is no chart itself: "Result|Meaning"."""
_NEARBY = 8
"""How many cases to either side of a combat table are searched for the meanings of its results."""
_LEAD = 300
"""In characters: how far before a table the words that say it is rolled on may stand."""
_MOST_NOTES = 8


def charts_in(book: Rulebook) -> Charts:
    reader = _Reader(book)
    read = [chart for place in range(len(book.cases)) for chart in reader.charts_of(place)]
    read += _lost_in_merging(book, read)
    charts: dict[object, Chart] = {}
    for chart in (*read, *_only_named(book, read)):
        key = (title_key(chart.title), chart.rows or chart.link)
        # A chart that is printed twice is one chart, and in play if either is.
        if key not in charts or (chart.in_play and not charts[key].in_play):
            charts[key] = chart
    order = {case.id: place for place, case in enumerate(book.cases)}
    listed = _with_ids(sorted(charts.values(), key=lambda chart: (order[chart.link], not chart.rolls)))
    uses = dice.uses_in(book, reader.die)
    hits = next((use.dice for use in uses if "hitting" in use.dice), "")
    low = hits.endswith("less") if hits else None
    return Charts(tuple(listed), tuple(uses), reader.die.faces or 6, reader.die.from_zero, low)


def _lost_in_merging(book: Rulebook, read: Sequence[Chart]) -> list[Chart]:
    """The die tables that were printed in a case, and are no longer tables since it was amended."""
    standing = {chart.named_in[0] for chart in read if chart.kind != "lookup"}
    amended = {
        place: replace(case, paragraphs=case.printed)
        for place, case in enumerate(book.cases)
        if case.redline and case.paragraphs and case.id not in standing and printed_in(case.printed or ())
    }
    if not amended:
        return []
    reader = _Reader(replace(book, cases=tuple(amended.get(at, case) for at, case in enumerate(book.cases))))
    problem = "since an erratum was merged into it, its rows no longer make a table"
    return [
        Chart("", c.title, "unparsed", c.case, c.link, c.source, in_play=c.in_play, problem=problem)
        for place in amended
        for c in reader.charts_of(place)
        if c.rolls
    ]


def _only_named(book: Rulebook, read: Sequence[Chart]) -> Iterator[Chart]:
    """The cases that are titled as a chart and hold none that could be read."""
    known = {name for chart in read for name in (chart.link, *chart.named_in[:1], title_key(chart.title))}
    for case in book.cases:
        if _CHART_TITLE.search(case.title) and known.isdisjoint((case.id, title_key(case.title))):
            chart = Chart("", case.title, "unparsed", case.number, case.id, case.source, in_play=case.in_play)
            yield replace(chart, problem="no table was found under its title")


def _with_ids(charts: Sequence[Chart]) -> Iterator[Chart]:
    """Of charts with one title, those that are rolled on are numbered first."""
    taken: dict[str, int] = {}
    ids: dict[int, str] = {}
    for place, chart in sorted(enumerate(charts), key=lambda each: not each[1].rolls):
        slug = "-".join(words(chart.title)[:8]) or "table"
        taken[slug] = taken.get(slug, 0) + 1
        ids[place] = slug if taken[slug] == 1 else f"{slug}~{taken[slug]}"
    return (replace(chart, id=ids[place]) for place, chart in enumerate(charts))


class _Site(Struct, frozen=True):
    """A table where it is printed."""

    case: Case
    heading: str
    """The nearest title over the case."""
    place: int
    """Of the case in the book."""
    printed: Printed
    before: Sequence[Paragraph]
    after: Sequence[Paragraph]
    """The paragraphs that lead up to it and that trail it."""
    alone: bool
    """Whether it is its case's only table."""

    def title(self, own: str) -> str:
        return title_of(self.case, self.heading, self.printed, own, self.before, self.alone)


class _Reader:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._homes = Homes(book)
        self.die = dice.die_of(book)
        headers = (each.table for case in book.cases for each in case.paragraphs or () if each.table)
        if not self.die.faces and any([row[0] for row in t.rows] == list("123456") for t in headers):
            self.die = replace(self.die, faces=6)

    def charts_of(self, place: int) -> Iterator[Chart]:
        case = self._book.cases[place]
        paragraphs = case.paragraphs or ()
        tables = [each for each in printed_in(paragraphs) if not each.listed or self._is_a_list(case, each)]
        heading = next((each.title for each in reversed(self._book.parents(case)) if each.title), "")
        # A chart's title may stand as an empty case, over one that is named after the chart's columns.
        over = self._book.cases[place - 1]
        heading = over.title if place and not over.paragraphs and _CHART_TITLE.search(over.title) else heading
        outer = [each for each in tables if not each.within]
        for printed in tables:
            start = max((each.end for each in outer if each.end <= printed.start), default=0)
            end = min((each.start for each in outer if each.start >= printed.end), default=None)
            before, after = paragraphs[start : printed.start], list(paragraphs[printed.end : end])
            before = before[_trailing(before) :] if start else before
            after = after[: _trailing(after)] if end else after
            after += self._headed_lists(case) if end is None else ()
            try:
                yield from list(
                    self._read(_Site(case, heading, place, printed, before, after, len(outer) == 1))
                )
            except Exception:  # whatever is odd about one table, the others are still read
                title = printed.table.title or case.title or f"Table in {case.label}"
                yield replace(self._bare(case, printed, title), problem="it could not be made out")

    def _headed_lists(self, case: Case) -> Iterator[Paragraph]:
        """The lists under a chart whose small headings, such as "Modifiers", were taken for sub-cases."""
        for child in self._book.children(case) if NAMES_A_CHART.search(case.title) else ():
            if child.number or not child.paragraphs or any(each.table for each in child.paragraphs):
                return
            yield from (Paragraph(child.title, "subheading"), *child.paragraphs)

    def _is_a_list(self, case: Case, printed: Printed) -> bool:
        return self._is_rolled(case, printed) and bool(die_tables(printed.table, rolled=True))

    def _is_rolled(self, case: Case, printed: Printed) -> bool:
        """Whether the words that lead up to a table, or its title, speak of dice or of combat."""
        paragraphs = (case.paragraphs or ())[: printed.start]
        lead = f"{plain_text([each for each in paragraphs if not each.table][-2:])} {printed.lead}"
        titles = f"{case.title} {printed.table.title} {' '.join(printed.table.headers[:1])}"
        said = dice.ROLLING.search(f"{titles} {lead[-_LEAD:]}") or _COMBAT.search(f"{titles} {lead}")
        return bool(said) or dice.are_a_roll([row[0] for row in printed.table.rows])

    def _read(self, site: _Site) -> Iterator[Chart]:
        case, printed = site.case, site.printed
        title = site.title(printed.table.title)
        rules = self._rules_naming(title)
        both = (dice.opposed_dice(text, self.die) for text in (*rules, case.text or ""))
        opposed = next(filter(None, both), "")
        margins = as_differences(printed.table) if opposed else None
        rolled = self._is_rolled(case, printed) or any(map(dice.ROLLING.search, rules))
        tables = [margins] if margins else die_tables(printed.table, rolled, title)
        for table, over_columns in map(with_short_corner, tables):
            chart = self._bare(case, printed, site.title(table.title))
            columns = columns_of(list(table.headers[1:]))
            texts = [f"{table.headers[0]} {table.title}", printed.lead, plain_text(site.before)]
            texts += self._sentences_naming(chart.title)
            chart = replace(
                chart,
                kind="die" if columns in ("", "named", "turns") else "combat",
                dice=opposed if margins else dice.dice_for([row[0] for row in table.rows], texts, self.die),
                headers=table.headers,
                rows=table.rows,
                columns=columns,
                notes=(f"Columns: {over_columns}",) if over_columns else (),
            )
            problem = problem_of(chart := self._with_text(chart, site))
            yield replace(chart, kind="unparsed", dice="", problem=problem) if problem else chart
        if _is_lookup(printed, tables):
            chart = self._bare(case, printed, title)
            chart = replace(chart, kind="lookup", headers=printed.table.headers, rows=printed.table.rows)
            if not cell_problem(chart):
                yield replace(chart, notes=tuple(each.text for each in site.after if each.text[:1] in "*†"))

    def _bare(self, case: Case, printed: Printed, title: str) -> Chart:
        """The chart with its name and its place, and nothing to roll on yet."""
        home = self._homes.home(title, case)
        page = (case.paragraphs or ())[printed.start].page or case.source.page
        return Chart(
            id="",
            title=without_number(title),
            kind="unparsed",
            case=home.number,
            link=home.id,
            source=replace(case.source, page=page),
            in_play=case.in_play and home.in_play,
            named_in=tuple(dict.fromkeys(each.id for each in (case, home, *self._homes.naming(title)))),
            unmerged=tuple(dict.fromkeys(each.text for one in (home, case) for each in one.unmerged)),
        )

    def _rules_naming(self, title: str) -> list[str]:
        """The paragraphs that name a chart."""
        name = without_number(title).casefold()
        paragraphs = (each for case in self._homes.naming(title) for each in case.paragraphs or ())
        return [each.text for each in paragraphs if name in each.text.casefold() and not each.table]

    def _sentences_naming(self, title: str) -> list[str]:
        """The sentences that name a chart, and then the one after each."""
        split = [sentences(text) for text in self._rules_naming(title)]
        places = [
            (at, all_) for all_ in split for at, each in enumerate(all_) if title.lower() in each.lower()
        ]
        return [all_[at + on] for on in (0, 1) for at, all_ in places if all_[at + on :]]

    def _with_text(self, chart: Chart, site: _Site) -> Chart:
        """With the modifiers, key, notes and rounding that the text round it gives."""
        cases, case, printed = self._book.cases, site.case, site.printed
        home = self._book.by_id[chart.link]
        around = [] if printed.lead else [*site.before, *site.after]
        around += (
            (home.paragraphs or ())
            if home is not case and title_key(home.title) == title_key(chart.title)
            else ()
        )
        rules = [each for each in around if each.role not in ("example", "commentary") and not each.table]
        nearby = [case, home]
        for place in (site.place, cases.index(home)) if chart.kind == "combat" else ():
            nearby += cases[max(0, place - _NEARBY) : place + _NEARBY]
        texts = [*(case.paragraphs or ())[printed.end :]]
        texts += (each for other in nearby[2:] for each in other.paragraphs or ())
        own = printed.table.text.splitlines()
        lines = [line for each in texts for line in each.text.splitlines() if line.count("|") < 2]
        cells = [cell for row in chart.rows for cell in row[1:]]
        chart = replace(
            chart,
            modifiers=modifiers_under([Paragraph(printed.lead), *rules]),
            legend=legend_in([line for line in lines if line not in own], cells),
        )
        if NAMES_A_CHART.search(chart.title) and not printed.listed:
            chart = replace(chart, notes=(*chart.notes, *_notes(chart, with_its_figure(site.after))))
        if chart.columns == "odds":
            rounding, rule = rounding_in([*nearby, *cases])
            chart = replace(chart, rounding=rounding, rounding_rule=rule, limits=limits_in(nearby))
        return chart


def _trailing(between: Sequence[Paragraph]) -> int:
    """How many of the paragraphs between two tables belong to the first. The rest lead up to the second."""
    lines = list(takewhile(_trails, between))
    return max((at + 1 for at, each in enumerate(lines) if each.role != "subheading"), default=0)


def _trails(paragraph: Paragraph) -> bool:
    """Whether it is the kind of line that hangs under a table: a list, its heading, a key or a footnote."""
    listed = paragraph.role in ("item", "subheading", "caption") and not NAMES_A_CHART.search(paragraph.text)
    return listed or paragraph.text[:1] in "*†" or " = " in paragraph.text[:20]


def _is_lookup(printed: Printed, rolled: Sequence[Table]) -> bool:
    """Whether a table has named rows and columns to look a cell up by, besides any that are rolled on."""
    table = printed.table
    if printed.listed or len(table.rows) < 2 or len(table.headers) < 2 or not all(table.headers[1:]):
        return False
    if _KEY_HEADERS.fullmatch("|".join(table.headers)) and not NAMES_A_CHART.search(table.title):
        return False
    # A table with die results across the top may have other columns beside them.
    more = not rolled or (
        table.rows[0][0] in rolled[0].headers and len(rolled[0].rows) < len(table.headers[1:])
    )
    return more and all(row[0] for row in table.rows) and not table.headers[0].endswith(":")


def _notes(chart: Chart, after: Sequence[Paragraph]) -> tuple[str, ...]:
    """What is printed under a chart that is neither a modifier nor its key."""
    said = [*(each.text for each in chart.modifiers), *(meaning for _, meaning in chart.legend)]
    lines = [each.text for each in after if each.role in ("rule", "item", "note") and not each.text.isupper()]
    new = [line for line in lines if not any(line in each or each in line for each in said)]
    return tuple(line for line in new if not line.endswith(":"))[:_MOST_NOTES]
