"""A case's paragraphs, lists and tables, with what amendments added and removed marked in them."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from assistant import wording
from assistant.answer.results import CaseView
from assistant.views.blocks import Block, Prose, spaced
from assistant.views.presenter import CELL_EDGE, Presenter
from assistant.views.text import Span, Style, Text, text
from rules_index.model.rulebook import Case
from rules_index.model.text import ASIDES, Paragraph

_LEADS = {"sidebar": "Sidebar: ", "caption": "Caption: "}
_STYLES: dict[str, tuple[Style, ...]] = {"rule": (), "note": (), "item": (), "subheading": ("strong",)}
_ITEM_MARKER = re.compile(r"(?:[•*·▪–-]|\(?\w{1,4}[.)]) ")
"""Such as "• ", "(a) " or "2. "."""
_DEEPEST_ITEM = 4


def paragraphs_view(
    presenter: Presenter,
    paragraphs: Iterable[Paragraph],
    within: Case | None = None,
    seen: set[str] | None = None,
    redline: Text | None = None,
) -> list[Block]:
    """`within` and `seen` are as for `Presenter.linked`. `redline` is the same text with its changes."""
    changed = _split(redline, "\n") if redline else []
    groups: list[list[Block]] = []
    for paragraph in paragraphs:
        lines = [text(line) for line in paragraph.text.split("\n")]
        if changed and paragraph.role not in ASIDES:
            lines, changed = changed[: len(lines)], changed[len(lines) :]
        if paragraph.table:
            block = _table(presenter, paragraph, lines)
        else:
            words = presenter.linked(text("\n").join(lines), within, seen)
            own = within and paragraph in (within.paragraphs or ())
            block = _prose(paragraph, presenter.with_superseded(words, within) if own else words)
        if paragraph.role == "item" and groups:
            groups[-1].append(block)
        else:
            groups.append([block])
    return spaced([*groups, *([Prose(deleted)] for deleted in changed if deleted)])


def redline_of(case: CaseView) -> Text:
    """The case's text with each change marked, and traced to its document. Empty if nothing is changed."""
    places = {each.id: wording.place(each.source) for each in case.amendments}
    if any(each.own_version and each.applied for each in case.amendments):
        return Text()  # two whole rules, run together, are harder to read than either
    return Text().join(
        text(run.text)
        if run.change == "kept"
        else text(run.text, run.change, hint=places.get(run.amendment or "", ""))
        for run in (case.redline if case.printed else ())
    )


def _prose(paragraph: Paragraph, words: Text) -> Block:
    words = (text(_LEADS.get(paragraph.role, "")) + words).styled(*_STYLES.get(paragraph.role, ("aside",)))
    if paragraph.role != "item" or not words:
        return Prose(words)
    first, marker = words.spans[0], "• "
    if "removed" not in first.styles and (printed := _ITEM_MARKER.match(first.words)):
        marker, words = (
            printed[0],
            Text((replace(first, words=first.words[printed.end() :]), *words.spans[1:])),
        )
    return Prose(words, text(marker, "muted"), max(min(paragraph.depth, _DEEPEST_ITEM) - 1, 0))


def _table(presenter: Presenter, paragraph: Paragraph, lines: Sequence[Text]) -> Block:
    """The table as it stands, with each change in its own cell."""
    assert paragraph.table
    grid = presenter.grid(paragraph.table)
    rows = [row for row in (grid.headers, *grid.rows) if row]
    for place, line in enumerate(lines if len(lines) == len(rows) else ()):
        if any(span.styles for span in line.spans):
            cells = _split(line, CELL_EDGE)
            fits = len(cells) == len(rows[place])
            rows[place] = cells if fits else [cell.styled("added") for cell in rows[place]]
    return replace(grid, headers=rows[0], rows=rows[1:]) if grid.headers else replace(grid, rows=rows)


def _split(words: Text, separator: str) -> list[Text]:
    """Cut at each separator in the words that stand. Removed words stay whole."""
    parts: list[list[Span]] = [[]]
    for span in words.spans:
        first, *rest = [span.words] if "removed" in span.styles else span.words.split(separator)
        parts[-1].append(replace(span, words=first))
        parts += [[replace(span, words=piece)] for piece in rest]
    return [Text(tuple(span for span in part if span.words)) for part in parts]
