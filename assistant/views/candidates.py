"""The candidates of a Not sure answer, cut so that three fit on a screen of 80 columns by 24 lines."""

import textwrap
from collections.abc import Sequence

from assistant.answer.results import Answer, Passage, Related
from assistant.views.actions import Rate
from assistant.views.blocks import Block, Group, Prose, Row
from assistant.views.passages import chosen_for, related_lead, source_row
from assistant.views.presenter import CELL_EDGE, Presenter
from assistant.views.text import button, text
from rules_index.model.text import Table

_WIDTH = 72
"""What 80 columns leave beside the frame, the bullet and a scroll bar."""
_LINES = 3
"""For a candidate's words, under the line of its source."""
_SHORT_LINES = 2
"""For each qualifier, and for the later candidates when qualifiers take their room."""
_MOST_QUALIFIERS = 2
_QUALIFYING = ("house rule", "exception", "amendment", "ruling")
_EXCHANGE_MARKER = len("Q: ")


def candidates_view(presenter: Presenter, answer: Answer, passages: Sequence[Passage]) -> list[Block]:
    """Each passage by its best sentence. Under the first stands what overrules or qualifies it."""
    leads = passages and passages[0] == answer.passages[0]
    qualifiers = _qualifiers(answer.related, passages) if leads else []
    blocks: list[Block] = []
    for place, passage in enumerate(passages):
        above = " ".join(_cut(each.sentence, _SHORT_LINES) for each in passages[:place])
        lines = _SHORT_LINES if place and qualifiers else _LINES
        rate = Rate(answer.read_as or answer.question, (passage,), True)
        source = Row([*source_row(presenter, passage).items, button("This was it", rate)])
        body = in_brief(presenter, passage, lines, above)
        blocks.append(Group([source, *body, *chosen_for(passage)], text("• ", "muted")))
        if qualifiers and not place:
            blocks.append(Group(_qualified_by(presenter, qualifiers), text("  ")))
    return blocks


def _qualifiers(related: Sequence[Related], passages: Sequence[Passage]) -> list[Related]:
    """Those that are not candidates themselves."""
    return [
        each
        for each in related
        if each.why in _QUALIFYING
        and not any(
            (each.source.document, each.question) == (shown.source.document, shown.question)
            and (shown.sentence or shown.quote) in each.text
            for shown in passages[1:]
        )
    ]


def _qualified_by(presenter: Presenter, qualifiers: Sequence[Related]) -> list[Block]:
    """The weightiest few, each in two lines. The case's own page has them all, and whole."""
    shown = qualifiers[:_MOST_QUALIFIERS]
    blocks: list[Block] = []
    for place, each in enumerate(shown, 1):
        left_out = len(qualifiers) - place if place == len(shown) else 0
        more = text(f" (+{left_out} more)" if left_out else "", "muted")
        lead = related_lead(presenter, each, numbered=True) + ": "
        taken = len(lead.plain) + len(more.plain)
        asked = f"{_cut_front(each.question, 1, taken)} " if each.question else ""
        said = _cut(each.text, _SHORT_LINES, taken + len(asked))
        words = presenter.prose(asked, "aside") + presenter.with_superseded(presenter.prose(said))
        blocks.append(Prose(lead + words + more))
    return blocks


def in_brief(presenter: Presenter, passage: Passage, lines: int = _LINES, above: str = "") -> list[Block]:
    """A passage's best sentence or row, in so many lines. An erratum whose words are `above` is left out."""
    sentence = passage.sentence or passage.quote or passage.text
    if passage.table:
        return _rows(presenter, passage.table, sentence, lines)
    if not passage.question:
        return presenter.running(_cut(sentence, lines), shown=above)
    said = _cut(sentence, lines - 1, _EXCHANGE_MARKER)
    asked = _cut_front(passage.question, lines - len(textwrap.wrap(said, _WIDTH)), _EXCHANGE_MARKER)
    return presenter.exchange(asked, said, shown=above)


def _rows(presenter: Presenter, table: Table, best: str, lines: int) -> list[Block]:
    """Rows in words, as "Roll: 1-2, Result: Routs", since a ruled table takes four lines more.

    They are all given if each can have a line, and otherwise only the best.
    """
    rows = list(table.rows)
    if len(rows) > lines:
        rows = [row for row in rows if CELL_EDGE.join(row) == best][:1] or rows[:1]
    blocks: list[Block] = []
    for row in rows:
        headers = table.headers if len(table.headers) == len(row) else ("",) * len(row)
        cells = (f"{name}: {cell}" if name else cell for name, cell in zip(headers, row, strict=True) if cell)
        words = presenter.prose(_cut(" · ".join(cells), lines // len(rows)))
        errata = presenter.errata_on(CELL_EDGE.join(row))
        blocks += [*errata, Prose(words.styled("superseded") if errata else words)]
    return blocks


def _cut(words: str, lines: int, taken: int = 0) -> str:
    """The opening words that fit these lines, of which `taken` columns are used already."""
    indent = " " * min(taken, _WIDTH - 1)
    wrapped = textwrap.wrap(
        " ".join(words.split()),
        _WIDTH,
        initial_indent=indent,
        max_lines=max(lines, 1),
        placeholder="…",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return " ".join(wrapped).strip()


def _cut_front(question: str, lines: int, taken: int) -> str:
    """A ruling's question is cut from the front, since what it asks comes last."""
    return _cut(question[::-1], lines, taken)[::-1]
