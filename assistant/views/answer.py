"""An answer that reads at a glance. Sure and unsure differ in sign, words and shape, not just in colour."""

from collections.abc import Sequence

from assistant import wording
from assistant.answer.results import Answer, Passage, Related
from assistant.views.actions import Copy, Say
from assistant.views.blocks import GAP, Block, Group, Panel, Prose, Row, section, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import Text, badge, button, text
from assistant.views.verdict import verdict_view
from rules_index.library import names
from rules_index.model.text import Table

_UNSURE = "Not sure. These are the closest, and they may not answer it"
_NOT_FOUND = "The documents do not say"
_CLOSEST = 3
_LONG_NAME = 36
_WORDS_AROUND = 20
_MORE = button("More", Say("more"))


def answer_view(presenter: Presenter, answer: Answer) -> list[Block]:
    if answer.verdict:
        return verdict_view(presenter, answer.verdict)
    notices = [presenter.notice(each) for each in answer.notices if each.code != "keywords-only"]
    if answer.listing:
        entries = [_closest(presenter, passage, whole=True) for passage in answer.passages]
        related = [_related(presenter, each) for each in answer.related]
        body = spaced([[Prose(text(answer.listing, "strong")), *notices], *related, *entries])
    elif answer.status == "answered" and answer.passages:
        body = _sure(presenter, answer, notices)
    elif answer.status == "unsure":
        body = _unsure(presenter, answer, notices)
    else:
        status = Prose(text(_NOT_FOUND, "strong", "bad"), badge("✗", "bad") + " ")
        body = [status, *notices, *_others(presenter, "Nearest:", answer.passages[:_CLOSEST])]
    why = [presenter.notice(each, "aside") for each in answer.notices if each.code == "keywords-only"]
    digest = presenter.digest_notice(each.source for each in answer.passages)
    return [*_how_read(answer), *body, *why, *digest]


def preview_view(presenter: Presenter, answer: Answer) -> list[Block]:
    """Keyword matches, while the full search runs. They claim nothing, as it may overturn them."""
    entries = [
        [*presenter.exchange(each.question, each.quote or each.text), _source(presenter, each)]
        for each in answer.passages[:_CLOSEST]
    ]
    lead = Prose(text("Still reading. Keyword matches so far:", "aside"))
    return [lead, Panel(spaced(entries), firmness="tentative")]


def _how_read(answer: Answer) -> list[Block]:
    repairs = ", ".join(f"{typed} → {meant}" for typed, meant in answer.repairs)
    said = {"Read as": answer.read_as, "Spelling": repairs}
    return [Prose(text(f"{title}: {words}", "aside")) for title, words in said.items() if words]


def _sure(presenter: Presenter, answer: Answer, notices: list[Prose]) -> list[Block]:
    """The deciding words, their source, then what qualifies them; the passage around them comes last."""
    first = answer.passages[0]
    quote = first.quote or first.text
    deciding = (
        [_table(presenter, first.table, answer)]
        if first.table
        else presenter.exchange(first.question, quote, "deciding")
    )
    around: list[Block] = []
    if first.text.strip() not in (quote.strip(), first.table and first.table.text):
        around = section(text("In its passage", "muted"), presenter.running(first.text, "muted", quote=quote))
    related = [_related(presenter, each) for each in answer.related]
    cited = wording.forum_quote(presenter.title, quote, first.case, first.heading, first.source)
    return [
        Row([badge("✓ Answer", "good"), _keywords_only(answer)]),
        Panel(spaced([[*deciding, _source(presenter, first)], notices, *related, around]), "good", "firm"),
        *_others(
            presenter, "See also:", [each for each in answer.passages[:_CLOSEST] if each.id != first.id]
        ),
        Row([button("Copy citation", Copy(cited)), _MORE]),
    ]


def _unsure(presenter: Presenter, answer: Answer, notices: list[Prose]) -> list[Block]:
    entries = [_closest(presenter, each, whole=False) for each in answer.passages[:_CLOSEST]]
    for related in answer.related if entries else ():
        entries[0] += [GAP, Group(_related(presenter, related), text("  "))]
    return [
        Prose(text(_UNSURE, "strong", "doubt"), badge("?", "doubt") + " "),
        Panel(spaced([notices, *entries]), "doubt", "tentative"),
        Row([_MORE, _keywords_only(answer)]),
    ]


def _closest(presenter: Presenter, passage: Passage, whole: bool) -> list[Block]:
    """One of several passages. Unless it is wanted `whole`, only the quote's lines if the rest has a link."""
    words = passage.text if whole or passage.id not in presenter.rulebook.by_id else _around_quote(passage)
    quote = "" if passage.quote == words else passage.quote
    body = (
        [presenter.grid(passage.table)]
        if passage.table
        else presenter.exchange(passage.question, words, quote=quote)
    )
    return [Group([_source(presenter, passage), *body], text("• ", "muted"))]


def _around_quote(passage: Passage) -> str:
    before, quote, after = passage.text.partition(passage.quote or passage.text or " ")
    lead, tail = before.rpartition("\n")[2].split(" "), after.partition("\n")[0].split(" ")
    opening = "…" * (len(lead) > _WORDS_AROUND) + " ".join(lead[-_WORDS_AROUND:])
    return opening + quote + " ".join(tail[:_WORDS_AROUND]) + "…" * (len(tail) > _WORDS_AROUND)


def _table(presenter: Presenter, table: Table, answer: Answer) -> Block:
    """The only row quoted is highlighted; so is the only one whose name is in the question."""
    asked = f" {' '.join(names.words(answer.read_as or answer.question))} "
    keys = (" ".join(names.words(row[0])) if row else "" for row in table.rows)
    named = [place for place, key in enumerate(keys) if key[:1].isalpha() and f" {key} " in asked]
    return presenter.grid(table, [0] if len(table.rows) == 1 else named if len(named) == 1 else [])


def _source(presenter: Presenter, passage: Passage) -> Row:
    name = (
        presenter.case(passage.id, label)
        if (label := _name(passage))
        else _case_if_any(presenter, passage.id)
    )
    return presenter.citation(name, passage.source, passage.in_play, passage.scope)


def _name(passage: Passage) -> str:
    """Its number, with the last of its headings: the case's own page shows the rest."""
    titles = passage.heading.split(" > ")
    both = " > ".join(titles[-2:])
    return wording.label(passage.case, both if len(both) <= _LONG_NAME else titles[-1])


def _case_if_any(presenter: Presenter, id_: str) -> Text:
    return presenter.case(id_) if id_ in presenter.rulebook.by_id else Text()


def _related(presenter: Presenter, related: Related) -> list[Block]:
    why = text(related.why.capitalize(), "strong", "doubt" if related.why == "exception" else "house")
    name = _case_if_any(presenter, related.id) or presenter.case(related.case)
    source = presenter.citation(text(" ").join([why, name]), related.source)
    return [source, *presenter.exchange(related.question, related.text)]


def _others(presenter: Presenter, title: str, passages: Sequence[Passage]) -> list[Block]:
    ids = dict.fromkeys(passage.id for passage in passages if passage.id in presenter.rulebook.by_id)
    return [Row([text(title, "muted"), *map(presenter.case, ids)], "  ")] if ids else []


def _keywords_only(answer: Answer) -> Text:
    """Says that no model was used, unless a notice says so already, and why."""
    unsaid = answer.search == "keywords" and all(each.code != "keywords-only" for each in answer.notices)
    return text("by keywords only" if unsaid else "", "aside")
