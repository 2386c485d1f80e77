"""An answer that reads at a glance. Sure and unsure differ in sign, words and shape, not just in colour."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from assistant import wording
from assistant.answer.results import Answer, Generated, Passage, Related
from assistant.tui.draw.blocks import GAP, Barred, Block, Card, Hanging, Row, Text, section, spaced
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
from assistant.tui.draw.pen import Pen
from assistant.tui.draw.verdict import draw_verdict
from assistant.tui.messages import Say
from rules_index.library import names
from rules_index.model.text import Table

_CLOSEST = 3
_LONG_NAME = 36
_KEYWORDS = "keywords only"
_WORDS_AROUND = 20


def draw_answer(pen: Pen, answer: Answer) -> list[Block]:
    if answer.verdict:
        return draw_verdict(pen, answer.verdict)
    notices = [Text(pen.prose(notice, DOUBT)) for notice in answer.notices if notice.code != "keywords-only"]
    if answer.listing:
        entries = [_closest(pen, passage, whole=True) for passage in answer.passages]
        body = spaced([[Text(ink(answer.listing, STRONG)), *notices], *entries])
    elif answer.status == "answered" and answer.passages:
        body = _sure(pen, answer, notices)
    elif answer.status == "unsure":
        body = _unsure(pen, answer, notices)
    else:
        status = Text(ink(wording.status(answer), f"bold {BAD}"), badge("✗", BAD) + " ")
        body = [status, *notices, *_others(pen, "Nearest:", answer.passages[:_CLOSEST])]
    why = [Text(ink(notice, ASIDE)) for notice in answer.notices if notice.code == "keywords-only"]
    return [*_how_read(answer), *body, *why]


def draw_preview(pen: Pen, answer: Answer) -> list[Block]:
    """Keyword matches, while the full search runs. They claim nothing, as it may overturn them."""
    entries = [
        [*pen.exchange(each.question, each.quote or each.text), _source(pen, each)]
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
    deciding = [_table(first.table, answer)] if first.table else pen.exchange(first.question, quote, MARKED)
    around: list[Block] = []
    if first.text.strip() not in (quote.strip(), first.table and first.table.text):
        whole = pen.running(first.text, MUTED, quote, "$foreground")
        around = section(ink("In its passage", MUTED), whole)
    related = [_related(pen, each) for each in answer.related]
    actions = [pen.copy_button(quote, first.case, first.heading, first.source), _more()]
    return [
        Row([badge(f"✓ {wording.status(answer)}", GOOD), _keywords_only(answer)]),
        Barred(spaced([[*deciding, _source(pen, first)], notices, *related, around]), GOOD, "┃"),
        *_others(pen, "See also:", [each for each in answer.passages[:_CLOSEST] if each.id != first.id]),
        Row(actions),
    ]


def _unsure(pen: Pen, answer: Answer, notices: list[Text]) -> list[Block]:
    entries = [_closest(pen, each, whole=False) for each in answer.passages[:_CLOSEST]]
    for related in answer.related if entries else ():
        entries[0] += [GAP, Hanging(ink("  "), _related(pen, related))]
    return [
        Text(ink(wording.status(answer), f"bold {DOUBT}"), badge("?", DOUBT) + " "),
        Barred(spaced([notices, *entries]), DOUBT, "┆"),
        Row([_more(), _keywords_only(answer)]),
    ]


def _closest(pen: Pen, passage: Passage, whole: bool) -> list[Block]:
    """Unless it is wanted `whole`, the quote in its own lines, so long as the rest is a link away."""
    words = passage.text if whole or passage.id not in pen.rulebook.by_id else _around_quote(passage)
    quote = "" if passage.quote == words else passage.quote
    body = (
        [Grid(passage.table)] if passage.table else pen.exchange(passage.question, words, "", quote, STRONG)
    )
    return [Hanging(ink("• ", MUTED), [_source(pen, passage), *body])]


def _around_quote(passage: Passage) -> str:
    before, quote, after = passage.text.partition(passage.quote or passage.text or " ")
    lead, tail = before.rpartition("\n")[2].split(" "), after.partition("\n")[0].split(" ")
    opening = "…" * (len(lead) > _WORDS_AROUND) + " ".join(lead[-_WORDS_AROUND:])
    return opening + quote + " ".join(tail[:_WORDS_AROUND]) + "…" * (len(tail) > _WORDS_AROUND)


def _table(table: Table, answer: Answer) -> Block:
    """The only row quoted is highlighted; so is the only one whose name is in the question."""
    asked = f" {' '.join(names.words(answer.read_as or answer.question))} "
    keys = (" ".join(names.words(row[0])) if row else "" for row in table.rows)
    named = [place for place, key in enumerate(keys) if key[:1].isalpha() and f" {key} " in asked]
    return Grid(table, [0] if len(table.rows) == 1 else named if len(named) == 1 else [])


def _source(pen: Pen, passage: Passage) -> Row:
    name = pen.case(passage.id, label) if (label := _name(passage)) else _case_if_any(pen, passage.id)
    return pen.citation(name, passage.source, passage.in_play, passage.scope)


def _name(passage: Passage) -> str:
    """Its number, with the last of its headings: the reader shows the rest."""
    titles = passage.heading.split(" > ")
    both = " > ".join(titles[-2:])
    return wording.label(passage.case, both if len(both) <= _LONG_NAME else titles[-1])


def _case_if_any(pen: Pen, id_: str) -> Content:
    return pen.case(id_) if id_ in pen.rulebook.by_id else Content()


def _related(pen: Pen, related: Related) -> list[Block]:
    why = ink(f"{related.why.capitalize()} ", f"bold {HOUSE if related.why != 'exception' else DOUBT}")
    name = _case_if_any(pen, related.id) or pen.case(related.case)
    source = pen.citation((why + name).rstrip(), related.source)
    return [source, *pen.exchange(related.question, related.text)]


def _others(pen: Pen, title: str, passages: Sequence[Passage]) -> list[Block]:
    ids = dict.fromkeys(passage.id for passage in passages if passage.id in pen.rulebook.by_id)
    return [Row([ink(title, MUTED), *map(pen.case, ids)], "  ")] if ids else []


def _more() -> Content:
    return button("More", partial(Say, "more"))


def _keywords_only(answer: Answer) -> Content:
    """Unless a notice says so already, and why."""
    unsaid = answer.search == "keywords" and not any(
        notice.code == "keywords-only" for notice in answer.notices
    )
    return ink(f"by {_KEYWORDS}" if unsaid else "", ASIDE)
