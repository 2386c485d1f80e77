"""A chart's title, and the case that it belongs to."""

import re
from collections.abc import Sequence

from rules_index.charts.printed import Printed
from rules_index.compile.words import title_key
from rules_index.model.number import CASE_NUMBER
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.text import Paragraph
from rules_index.parse.looks import is_title
from rules_index.parse.table_headers import NAMES_A_CHART

_NUMBERED = re.compile(rf"^\W?(?P<number>{CASE_NUMBER})\W? +| +\((?P<cited>{CASE_NUMBER})[^()]*\)$")
"""The number in "[9.5] Combat Results Table" or "Fire Table (9.5)"."""
_COLLECTION = re.compile(r"\b(?:charts|tables|player.?s? aid|play aid|reference|appendix)\b", re.IGNORECASE)
"""The title of a place where many charts are printed."""
_RUN_IN_TITLE = re.compile(r"([A-Z][^.:]{2,60}?)(?: \([^()]{1,12}\))?:")
_ANNOUNCED = re.compile(r"\bthe ((?:[A-Z][\w-]+ ){1,4}(?:Table|Chart))\b")
"""The name in "Roll one die on the Tide Table"."""
_REMARK = re.compile(r" \([a-z][^()]{15,}\)$")
"""As in "Travel Table (for events, see the next page)"."""
_NOT_A_NAME = re.compile(r"^(?:note|example|important|exception|results?|roll)\b", re.IGNORECASE)
_LONGEST_TITLE = 80


def title_of(
    case: Case, heading: str, printed: Printed, own: str, before: Sequence[Paragraph], alone: bool
) -> str:
    """`heading` is the nearest title over the case, `own` the table's, and `before` the text above it."""
    lines = [each.text for each in before if each.role != "caption"]
    subheading = next((each.text for each in reversed(before) if each.role == "subheading"), "")
    above = next((line for line in lines[:-4:-1] if _is_name(line) and NAMES_A_CHART.search(line)), "")
    leads = [] if printed.within else [printed.lead] if printed.lead else lines[:-3:-1]
    run_in = next((m[1] for each in leads if (m := _RUN_IN_TITLE.match(each)) and _is_name(m[1])), "")
    untitled = not printed.lead and not (alone and case.title)
    announced = _ANNOUNCED.findall("".join(lines[-1:]))[-1:] if untitled else []
    headers = printed.table.headers
    column = headers[1] if len(headers) == 2 and not _NOT_A_NAME.match(headers[1]) else ""
    shared = bool(_COLLECTION.search(case.title)) or not alone
    others = (run_in, subheading, column, case.title) if shared else (case.title, run_in, subheading, column)
    named = [each for each in (own, above, "" if shared else case.title) if NAMES_A_CHART.search(each)]
    if alone and not case.number and NAMES_A_CHART.search(heading) and not _COLLECTION.search(heading):
        named.append(heading)
    title = next(filter(None, (*named, own, *announced, *others, heading)), f"Table in {case.label}").rstrip(
        ":"
    )
    title = _REMARK.sub("", title) or title
    return f"{title}, on {printed.within}" if printed.within else title


def _is_name(line: str) -> bool:
    bare = _NUMBERED.sub("", line).rstrip(":")
    capitals = [not word[0].islower() for word in bare.split() if len(word) > 4]
    titled = is_title(bare) or (len(capitals) > 1 and all(capitals) and not bare.endswith("."))
    return len(line) < _LONGEST_TITLE and titled and not _NOT_A_NAME.match(bare)


def without_number(title: str) -> str:
    return _NUMBERED.sub("", title) or title


class Homes:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._texts = [(case, (case.text or "").casefold()) for case in book.cases]

    def naming(self, title: str) -> list[Case]:
        """The cases whose text names a chart."""
        name = without_number(title).casefold()
        if " " not in name or not NAMES_A_CHART.search(name):
            return []
        return [case for case, text in self._texts if name in text]

    def home(self, title: str, printed_in: Case) -> Case:
        """The case that a chart at the back of the book, or on an aid, belongs to."""
        found = _NUMBERED.search(title)
        name = title_key(without_number(title))
        if found and not (printed_in.number and title_key(printed_in.title) == title_key(title)):
            return next(iter(self._book.numbered(found["number"] or found["cited"])), printed_in)
        line = (printed_in, *self._book.parents(printed_in))
        apart = printed_in.source.kind == "aid" or any(_COLLECTION.search(case.title) for case in line)
        if printed_in.number and title_key(printed_in.title) == name:
            return printed_in
        namesakes = [case for case in self._book.cases if name and title_key(case.title) == name]
        naming = [case for case in self.naming(title) if apart and case.source.kind == "rules"]
        others = [case for case in (*namesakes, *naming) if case is not printed_in and case.number]
        return next(iter(others), printed_in) if apart or not printed_in.number else printed_in
