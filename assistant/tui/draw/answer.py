"""An answer that reads at a glance. Sure and unsure differ in sign, words and shape, not just in colour."""

from functools import partial

from textual.content import Content

from assistant import wording
from assistant.answer.results import Answer, Generated, Passage, Related
from assistant.tui.draw.blocks import GAP, Barred, Block, Card, Hanging, Row, Text, spaced
from assistant.tui.draw.grid import Grid
from assistant.tui.draw.ink import (
    ASIDE,
    BAD,
    DOUBT,
    GOOD,
    HOUSE,
    LINE,
    MARKED,
    MUTED,
    STRONG,
    badge,
    button,
    ink,
)
from assistant.tui.draw.pen import Pen, marked
from assistant.tui.draw.verdict import draw_verdict
from assistant.tui.messages import Say

_CLOSEST = 3


def draw_answer(pen: Pen, answer: Answer) -> list[Block]:
    if answer.verdict:
        return draw_verdict(pen, answer.verdict)
    notices = [Text(pen.prose(notice, DOUBT)) for notice in answer.notices]
    if answer.listing:
        entries = [_closest(pen, passage, "• ") for passage in answer.passages]
        body = spaced([[Text(ink(answer.listing, STRONG)), *notices], *entries])
    elif answer.status == "answered" and answer.passages:
        body = _sure(pen, answer, notices)
    elif answer.status == "unsure":
        body = _unsure(pen, answer, notices)
    else:
        status = Text(ink(wording.status(answer), f"bold {BAD}"), badge("✗", BAD) + " ")
        body = [status, *notices, *_others(pen, "Nearest:", answer.passages[:_CLOSEST])]
    return [*_how_read(answer), *body]


def draw_preview(pen: Pen, answer: Answer) -> list[Block]:
    """Keyword matches, while the full search runs. They claim nothing, as it may overturn them."""
    entries = [
        [*pen.exchange(each.question, pen.prose(each.quote or each.text)), _source(pen, each)]
        for each in answer.passages[:_CLOSEST]
    ]
    return [Text(ink("Still reading. Keyword matches so far:", ASIDE)), Barred(spaced(entries), LINE, "┆")]


def draw_generated(pen: Pen, generated: Generated) -> list[Block]:
    if not generated.text and generated.state != "writing":
        return [Text(ink(generated.notice, DOUBT))]
    state = "writing, not yet checked" if generated.state == "writing" else "citations checked"
    title = ink("Generated", f"bold {HOUSE}") + ink(f" · {state}", MUTED)
    return [Card(title, [Text(pen.prose(generated.text or "…")), Text(ink(generated.label, ASIDE))], HOUSE)]


def _how_read(answer: Answer) -> list[Block]:
    repairs = ", ".join(f"{typed} → {meant}" for typed, meant in answer.repairs)
    said = {"Read as": answer.read_as, "Spelling": repairs}
    return [Text(ink(f"{title}: {words}", ASIDE)) for title, words in said.items() if words]


def _sure(pen: Pen, answer: Answer, notices: list[Text]) -> list[Block]:
    """The deciding words, their source, then what qualifies them; the passage around them comes last."""
    first = answer.passages[0]
    quote = first.quote or first.text
    deciding = [_table(first)] if first.table else pen.exchange(first.question, pen.prose(quote, MARKED))
    around: list[Block] = []
    if not first.table and first.text.strip() != quote.strip():
        around = [Text(marked(pen.prose(first.text), quote, "$foreground").stylize_before(MUTED))]
    related = [_related(pen, each) for each in answer.related]
    actions = [pen.copy_button(quote, first.case, first.heading, first.source), _more()]
    return [
        Row([badge(f"✓ {wording.status(answer)}", GOOD), _keywords_only(answer)]),
        Barred(spaced([[*deciding, _source(pen, first)], notices, *related, around]), GOOD, "┃"),
        *_others(pen, "See also:", answer.passages[1:_CLOSEST]),
        Row(actions),
    ]


def _unsure(pen: Pen, answer: Answer, notices: list[Text]) -> list[Block]:
    entries = [_closest(pen, each, f"{n}. ") for n, each in enumerate(answer.passages[:_CLOSEST], 1)]
    for related in answer.related if entries else ():
        entries[0] += [GAP, Hanging(ink("   "), _related(pen, related))]
    return [
        Text(ink(wording.status(answer), f"bold {DOUBT}"), badge("?", DOUBT) + " "),
        Barred(spaced([notices, *entries]), DOUBT, "┆"),
        Row([_more(), _keywords_only(answer)]),
    ]


def _closest(pen: Pen, passage: Passage, marker: str) -> list[Block]:
    words = marked(pen.prose(passage.text), passage.quote if passage.quote != passage.text else "", STRONG)
    body = [_table(passage)] if passage.table else pen.exchange(passage.question, words)
    return [Hanging(ink(marker, MUTED), [_source(pen, passage), *body])]


def _table(passage: Passage) -> Block:
    assert passage.table
    quoted = passage.quote.splitlines()
    return Grid(passage.table, [n for n, row in enumerate(passage.table.rows) if " | ".join(row) in quoted])


def _source(pen: Pen, passage: Passage) -> Row:
    name = pen.case(passage.id, label) if (label := _name(passage)) else _case_if_any(pen, passage.id)
    return pen.citation(name, passage.source, passage.in_play, passage.scope)


def _name(passage: Passage) -> str:
    """Its number, with the last of its headings: the reader shows the rest."""
    return wording.label(passage.case, " > ".join(passage.heading.split(" > ")[-2:]))


def _case_if_any(pen: Pen, id_: str) -> Content:
    return pen.case(id_) if id_ in pen.rulebook.by_id else Content()


def _related(pen: Pen, related: Related) -> list[Block]:
    why = ink(f"{related.why.capitalize()} ", f"bold {HOUSE if related.why != 'exception' else DOUBT}")
    name = _case_if_any(pen, related.id) or pen.case(related.case)
    source = pen.citation((why + name).rstrip(), related.source)
    return [source, *pen.exchange(related.question, pen.prose(related.text))]


def _others(pen: Pen, title: str, passages: tuple[Passage, ...]) -> list[Block]:
    ids = dict.fromkeys(passage.id for passage in passages if passage.id in pen.rulebook.by_id)
    return [Row([ink(title, MUTED), *map(pen.case, ids)], "  ")] if ids else []


def _more() -> Content:
    return button("More", partial(Say, "more"))


def _keywords_only(answer: Answer) -> Content:
    return ink("by keywords only" if answer.search == "keywords" else "", ASIDE)
