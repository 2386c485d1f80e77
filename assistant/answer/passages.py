"""What search found, as the player is shown it."""

from msgspec.structs import replace

from assistant.answer.lookup import heading
from assistant.answer.results import Passage
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.source import Source
from rules_index.model.text import Table
from rules_index.search.candidate import Candidate
from rules_index.search.entries import Entry
from rules_index.search.lines import cells, headers_of
from rules_index.search.windows import text_of
from rules_index.search.words import count_words

_BARE_WORDS = 3


def to_passage(rulebook: Rulebook, candidate: Candidate) -> Passage:
    entry = candidate.entry
    case = case_of(rulebook, entry, candidate.deciding)
    text = text_of(entry, candidate.excerpt)
    return Passage(
        id=case.id if case else entry.id,
        case=case.number if case else None,
        heading=heading(rulebook, case) if case and case.id != entry.case else " > ".join(entry.titles),
        text=text,
        quote=text_of(entry, candidate.quote),
        in_play=entry.in_play,
        source=source_of(entry, candidate.deciding),
        question=question_of(entry),
        table=_rows(entry, candidate.quote),
        scope=entry.scope,
        sentence=text_of(entry, _best_sentence(candidate)),
        chosen_for=candidate.chosen_for,
        superseded=rulebook.superseded_sentences(entry.case, text) if entry.kind == "case" else (),
    )


def case_of(rulebook: Rulebook, entry: Entry, line: int) -> Case | None:
    return rulebook.by_id.get(entry.lines[line].case or entry.case or "")


def source_of(entry: Entry, line: int) -> Source:
    """A case may run over several pages."""
    return replace(entry.source, page=entry.lines[line].page or entry.source.page)


def question_of(entry: Entry) -> str | None:
    return entry.context if entry.kind == "ruling" else None


def _best_sentence(candidate: Candidate) -> range:
    """The deciding line, with what follows if it is only a title, a lead-in or a bare yes or no."""
    lines, last = candidate.entry.lines, candidate.deciding
    while last + 1 in candidate.excerpt and (
        lines[last].role == "subheading"
        or lines[last].text.endswith(":")
        or count_words(lines[last].text) <= _BARE_WORDS
    ):
        last += 1
    return range(candidate.deciding, last + 1)


def _rows(entry: Entry, quote: range) -> Table | None:
    rows = [entry.lines[at] for at in quote if entry.lines[at].form == "row"]
    return Table(headers_of(entry.lines, rows[0]), tuple(map(cells, rows))) if rows else None
