"""What "the last sentence" or "the second paragraph" may mean in a case.

People count differently: with or without the examples, a list as one paragraph or as several.
Every reading is returned, and an edit is certain only where they agree.
"""

import re
from collections.abc import Sequence

from rules_index.compile.merge.draft import Draft, Span
from rules_index.compile.merge.finding import find_words
from rules_index.model.amendment import Locator
from rules_index.model.text import Paragraph
from rules_index.parse.sentences import split_sentences

_Line = tuple[Span, Paragraph]
_MARKER = re.compile(r"(?:Step )?\(?(\w{1,4})[.):] ")
_LABELLED = re.compile(r"[(\[]?(example|note|exception)s?\b", re.IGNORECASE)
# Not an item's marker, such as "(b)".
_PARENTHESIS = re.compile(r"\([^()\n]{4,}\)")
_CHART = re.compile(r"\b(?:chart|table|CRT|TEC)\b", re.IGNORECASE)


def locate(draft: Draft, within: Sequence[Locator]) -> list[Span]:
    """Each stretch that the locators may mean; with none, the whole case."""
    spans = [(0, len(draft.text))]
    for locator in within:
        spans = list(dict.fromkeys(found for span in spans for found in _readings(draft, span, locator)))
    return spans


def marker_end(text: str, start: int) -> int:
    """Where an item's words begin, if one opens at this place."""
    marker = _MARKER.match(text, start) if not start or text[start - 1] == "\n" else None
    is_label = marker and (len(marker[1]) == 1 or re.fullmatch(r"\d+|[ivx]+", marker[1]))
    return marker.end() if marker and is_label else start


def _readings(draft: Draft, span: Span, locator: Locator) -> list[Span]:
    lines = [
        ((max(start, span[0]), min(end, span[1])), owner)
        for (start, end), owner in draft.lines()
        if start < span[1] and end > span[0]
    ]
    rules = [line for line in lines if line[1].role in ("rule", "item", "table")]
    prose = [line for line in rules if line[1].role == "rule"]
    ways: list[list[Span]]
    match locator.unit:
        case "sentence":
            ways = [_sentences(draft.text, each) for each in (lines, rules, prose)]
        case "paragraph":
            ways = [_paragraphs(lines), _paragraphs(rules), [place for place, _ in lines]]
        case "bullet" | "item":
            items = [
                place
                for place, owner in lines
                if owner.role == "item" or marker_end(draft.text, place[0]) > place[0]
            ]
            if locator.unit == "item" and locator.label:
                return [place for place in items if _label(draft.text, place) == locator.label]
            ways = [items]
        case "table":
            tables = _paragraphs([line for line in lines if line[1].table])
            return tables or ([span] if _CHART.search(draft.title) else [])
        case "parenthesis":
            ways = [[found.span() for found in _PARENTHESIS.finditer(draft.text, *span)]]
        case "title":
            return []
        case _:
            ways = [_labelled(draft.text, lines, locator.unit)]
    return [found for units in ways for found in _pick(draft.text, units, locator)]


def _sentences(text: str, lines: Sequence[_Line]) -> list[Span]:
    return [
        (start + first, start + last)
        for (start, end), owner in lines
        if not owner.table
        for first, last in split_sentences(text[start:end])
    ]


def _paragraphs(lines: Sequence[_Line]) -> list[Span]:
    """With each list or table counted as part of the paragraph that leads in to it."""
    spans: list[Span] = []
    for (start, end), owner in lines:
        if spans and owner.role in ("item", "table") and spans[-1][1] + 1 == start:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return spans


def _labelled(text: str, lines: Sequence[_Line], unit: str) -> list[Span]:
    """Examples, notes or exceptions, each from its label to the end of its paragraph."""
    spans = []
    for line in lines:
        labels = (_LABELLED.match(text, start) for start, _ in _sentences(text, [line]))
        start = next((label.start() for label in labels if label and label[1].lower() == unit), None)
        if start is not None or line[1].role == unit:
            spans.append((line[0][0] if start is None else start, line[0][1]))
    return spans


def _label(text: str, place: Span) -> str:
    marker = _MARKER.match(text, place[0])
    return marker[1].lower() if marker else ""


def _pick(text: str, units: list[Span], locator: Locator) -> list[Span]:
    if locator.label:
        openings = {start for start, _ in find_words(locator.label, text, any_case=True)}
        return [unit for unit in units if {unit[0], marker_end(text, unit[0])} & openings]
    if locator.index is None:
        return units
    first = locator.index - 1 if locator.index > 0 else len(units) + locator.index
    if first < 0 or not locator.count or first + locator.count > len(units):
        return []
    return [(units[first][0], units[first + locator.count - 1][1])]
