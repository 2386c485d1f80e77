"""An answer that reads at a glance. Sure and unsure differ in sign, words and shape, not just in colour."""

from collections.abc import Sequence

from assistant import wording
from assistant.answer.results import Answer, Passage, Related
from assistant.views.actions import Copy, Rate, RollOn, Say
from assistant.views.blocks import Block, Group, Panel, Prose, Row, section, spaced
from assistant.views.candidates import candidates_view, in_brief
from assistant.views.passages import chosen_for, related_lead, source_row
from assistant.views.presenter import Presenter
from assistant.views.text import Text, badge, button, text
from assistant.views.topic import topic_view
from assistant.views.verdict import verdict_view
from rules_index.library import names
from rules_index.model.text import Table

_LIKELY = "probably this rule; read it before you play on"
_UNSURE = "Not sure. These are the closest"
_NOT_FOUND = "Nothing found. The rule may still be in the book, in other words"
_QUOTED_ABOVE = "[…]"
_CLOSEST = 3
_WORDS_AROUND = 20
_MORE = button("More", Say("more"))


def answer_view(presenter: Presenter, answer: Answer) -> list[Block]:
    if answer.verdict:
        return verdict_view(presenter, answer.verdict)
    notices = [presenter.notice(each) for each in answer.notices if each.code != "keywords-only"]
    if answer.listing:
        entries = [_listed(presenter, passage) for passage in answer.passages]
        related = [_related(presenter, each) for each in answer.related]
        body = spaced([[Prose(text(answer.listing, "strong")), *notices], *related, *entries])
    elif answer.status == "answered" and answer.passages:
        body = _sure(presenter, answer, notices)
    elif answer.status == "unsure" and answer.passages and (answer.likely or answer.topic):
        body = _likely(presenter, answer, notices)
    elif answer.status == "unsure":
        body = _unsure(presenter, answer, notices)
    else:
        body = _not_found(presenter, answer, notices)
    why = [presenter.notice(each, "aside") for each in answer.notices if each.code == "keywords-only"]
    digest = presenter.digest_notice(each.source for each in answer.passages)
    return [*_how_read(answer), *body, *why, *digest]


def offered(answer: Answer) -> list[Passage]:
    """The passages that the view puts forward: one, or three that each say something different, or none."""
    if answer.listing or answer.verdict or answer.status == "not_found":
        return []
    if answer.status == "answered" or answer.likely or answer.topic:
        return list(answer.passages[:1])
    distinct: dict[tuple[str, str | None], Passage] = {}
    for passage in answer.passages:
        if not passage.heading.endswith(sentence := passage.sentence or passage.quote):
            distinct.setdefault((sentence, passage.question), passage)
    return list(distinct.values())[:_CLOSEST]


def preview_view(presenter: Presenter, answer: Answer) -> list[Block]:
    """Keyword matches, while the full search runs. They claim nothing, as it may overturn them."""
    entries = [
        [*in_brief(presenter, each), source_row(presenter, each)] for each in answer.passages[:_CLOSEST]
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
    if not answer.topic and first.text.strip() not in (quote.strip(), first.table and first.table.text):
        rest = first.text if first.table else first.text.replace(quote, _QUOTED_ABOVE, 1)
        around = section(text("In its passage", "muted"), presenter.running(rest, "muted"))
    cited = wording.forum_quote(presenter.title, quote, first.case, first.heading, first.source)
    offer = answer.roll
    roll = [button("Roll", RollOn(offer.table, offer.attack, offer.defence), "main")] if offer else []
    found = [*deciding, source_row(presenter, first), *chosen_for(first)]
    return [
        Row([badge("✓ Answer", "good"), _keywords_only(answer)]),
        Panel(spaced([found, notices, *_beside(presenter, answer, quote), around]), "good", "firm"),
        *_see_also(presenter, answer),
        Row([*roll, button("Copy citation", Copy(cited)), _MORE, *_ratings(answer)]),
    ]


def _likely(presenter: Presenter, answer: Answer, notices: list[Prose]) -> list[Block]:
    """One passage with its sentence marked, in a frame that claims less than an Answer's."""
    first = answer.passages[0]
    words = _around_quote(first)
    marked = (
        [_table(presenter, first.table, answer)]
        if first.table
        else presenter.exchange(first.question, words, quote=first.quote)
    )
    found = [*marked, source_row(presenter, first), *chosen_for(first)]
    lead = (
        [badge("≈ Likely", "doubt"), text(_LIKELY, "doubt")]
        if answer.likely
        else [badge("?", "doubt"), text("Not sure. This is the section on it", "strong", "doubt")]
    )
    return [
        Row([*lead, _keywords_only(answer)]),
        Panel(spaced([found, notices, *_beside(presenter, answer, words)]), "doubt", "tentative"),
        *_see_also(presenter, answer),
        Row([_MORE, *_ratings(answer)]),
    ]


def _unsure(presenter: Presenter, answer: Answer, notices: list[Prose]) -> list[Block]:
    """Three candidates on one screen. The remarks come after them, unless one is of an amendment."""
    entries = candidates_view(presenter, answer, offered(answer))
    first = [presenter.notice(each) for each in answer.notices if each.code == "superseded"]
    return [
        Prose(text(_UNSURE, "strong", "doubt"), badge("?", "doubt") + " "),
        Panel([*first, *entries], "doubt", "tentative"),
        *(each for each in notices if each not in first),
        Row([_MORE, *_ratings(answer)[1:], _keywords_only(answer)]),
    ]


def _not_found(presenter: Presenter, answer: Answer, notices: list[Prose]) -> list[Block]:
    """Where the library lacks the base rules, that is said in place of "nothing found"."""
    reasons = [each for each in answer.notices if each.code == "no-base-rules"]
    status = text(_NOT_FOUND if answer.passages else "Nothing found", "strong", "bad")
    advice = presenter.notice(reasons[0]) if reasons else None
    chapters = [presenter.case(each.id) for each in answer.chapters]
    return [
        Prose(advice.text.styled("strong") if advice else status, badge("✗", "bad") + " "),
        *(each for each in notices if each != advice),
        *[Row([text("Nearest chapters:", "muted"), *chapters], "  ")] * bool(chapters),
    ]


def _beside(presenter: Presenter, answer: Answer, shown: str) -> list[list[Block]]:
    """What bears on the first passage and is not in it, and the rest of the topic."""
    related = [each for each in answer.related if each.text not in shown]
    topic = topic_view(presenter, answer.topic, shown) if answer.topic else []
    return [*(_related(presenter, each) for each in related), topic]


def _see_also(presenter: Presenter, answer: Answer) -> list[Block]:
    others = [each for each in answer.passages[:_CLOSEST] if each.id != answer.passages[0].id]
    return [] if answer.topic else _others(presenter, "See also:", others)


def _ratings(answer: Answer) -> list[Text]:
    question, passages = answer.read_as or answer.question, tuple(offered(answer))
    wrong = "Wrong" if len(passages) == 1 else "None of these"
    rated = [
        button("This was it", Rate(question, passages, True)),
        button(wrong, Rate(question, passages, False)),
    ]
    return rated if passages else []


def _listed(presenter: Presenter, passage: Passage) -> list[Block]:
    quote = "" if passage.quote == passage.text else passage.quote
    body = (
        [presenter.grid(passage.table)]
        if passage.table
        else presenter.exchange(passage.question, passage.text, quote=quote)
    )
    return [Group([source_row(presenter, passage), *body], text("• ", "muted"))]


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


def _related(presenter: Presenter, related: Related) -> list[Block]:
    source = presenter.citation(related_lead(presenter, related), related.source)
    return [source, *presenter.exchange(related.question, related.text)]


def _others(presenter: Presenter, title: str, passages: Sequence[Passage]) -> list[Block]:
    ids = dict.fromkeys(passage.id for passage in passages if passage.id in presenter.rulebook.by_id)
    return [Row([text(title, "muted"), *map(presenter.case, ids)], "  ")] if ids else []


def _keywords_only(answer: Answer) -> Text:
    """Says that no model was used, unless a notice says so already, and why."""
    unsaid = answer.search == "keywords" and all(each.code != "keywords-only" for each in answer.notices)
    return text("by keywords only" if unsaid else "", "aside")
