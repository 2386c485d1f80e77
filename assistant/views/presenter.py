"""The pieces that views share: linked prose, citations, rulings and notices."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from assistant import wording
from assistant.views.actions import Action, Define, OpenCase, OpenOriginal
from assistant.views.blocks import Block, DigestNotice, Grid, Group, Prose, Row
from assistant.views.text import Span, Style, Text, Tone, badge, link, text
from rules_index.model.document import Term
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.source import Source
from rules_index.model.text import Table
from rules_index.notices import Advice

CELL_EDGE = " | "
AMENDED = "Δ"

_BADGE_TONES: dict[str, Tone] = {
    "erratum": "doubt",
    wording.NOT_IN_PLAY: "bad",
    "digest": "muted",
    "player aid": "muted",
}
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_MOST_WORDS_IN_A_TERM = 4
_LONG_QUESTION = 150
_BARE_ANSWER = 40
_LONGEST_ERRATUM = 400
_SUPERSEDED = text(" ") + badge("superseded", "doubt")

Part = tuple[int, int, Style, Action | None]


class Presenter:
    """Builds text with one rulebook at hand, so that whatever names one of its cases becomes a link.

    `advice` is the front end's own wording. Without `links_in_prose`, no time goes on finding them.
    """

    def __init__(
        self,
        title: str,
        rulebook: Rulebook,
        advice: Mapping[Advice, str] | None = None,
        links_in_prose: bool = True,
    ) -> None:
        self.title = title
        self.rulebook = rulebook
        self._advice = advice or {}
        self._links_in_prose = links_in_prose

    def prose(self, words: str, *styles: Style) -> Text:
        return self.linked(text(words, *styles))

    def notice(self, words: str, style: Style = "doubt") -> Prose:
        """A remark of Umpire's own, with the front end's advice if it is a `Notice` that has any."""
        return Prose(self.prose(wording.with_advice(words, self._advice), "remark", style))

    def linked(self, words: Text, within: Case | None = None, seen: set[str] | None = None) -> Text:
        """Link the cases cited, as the case `within` means them; and, with `seen`, terms not yet in it."""
        if not self._links_in_prose:
            return words
        spans: list[Span] = []
        for span in words.spans:
            parts = [] if "removed" in span.styles else list(self._citations(span.words, within))
            if seen is not None and "removed" not in span.styles:
                parts += self._first_mentions(span.words, seen)
            spans += span.divided(sorted(parts, key=lambda part: part[0]))
        return Text(tuple(spans))

    def case(self, name: str | None, label: str = "") -> Text:
        """A link to the case with this id or number; plain words if the library has no such case."""
        found = self.rulebook.by_id.get(name or "") or next(iter(self.rulebook.numbered(name or "")), None)
        label = (label or (found.label if found else name) or "").replace(" > ", " › ")
        return link(label, OpenCase(found.id)) if found else text(label)

    def citation(
        self,
        lead: Text,
        source: Source,
        in_play: bool = True,
        scope: str = "",
        *,
        case: str = "",
        quote: str = "",
    ) -> Row:
        """What it is, then its document and page, its badges, and what it is meant for.

        The page leads to the print, with the case of this id and the quote highlighted.
        """
        printed = OpenOriginal(source, case, quote) if source.page else None
        where = text(wording.place(source), "muted", action=printed)
        where = text("· ", "muted") + where if lead else where
        return Row([lead, where, badges(source, in_play), text(scope and f"({scope})", "doubt")])

    def exchange(
        self, question: str | None, answer: str, *styles: Style, quote: str = "", shown: str = ""
    ) -> list[Block]:
        """A ruling with its question, which comes second where the answer is what counts."""
        said = self.running(answer, *styles, quote=quote, shown=shown)
        if not question:
            return said
        asked = self.prose(question, "aside")
        if ("deciding" in styles or len(question) > _LONG_QUESTION) and len(answer) > _BARE_ANSWER:
            return [*said, Prose(text("In answer to: ", "muted") + asked)]
        return [Prose(asked, text("Q: ", "muted")), Group(said, text("A: ", "muted"))]

    def running(self, words: str, *styles: Style, quote: str = "", shown: str = "") -> list[Block]:
        """Plain text with its tables made tables again and the quote marked, under any erratum on it.

        An erratum whose words are in `shown` stands above it already, and is not given again.
        """
        blocks = self.errata_on(words, shown)
        quoted = list(filter(None, text(quote).plain.splitlines()))
        for tabular, group in groupby(words.splitlines(), key=lambda line: CELL_EDGE in line):
            if tabular:
                rows = tuple(tuple(line.split(CELL_EDGE)) for line in group)
                headed = rows[0] in self._headers
                blocks.append(self.grid(Table(rows[0] if headed else (), rows[headed:])))
                continue
            whole = Span(text("\n".join(group)).plain, styles)
            places = sorted((whole.words.find(line), len(line)) for line in quoted if line in whole.words)
            marked = whole.divided((start, start + length, "quote", None) for start, length in places)
            blocks.append(Prose(self.with_superseded(self.linked(Text(tuple(marked))))))
        return blocks

    def grid(self, table: Table, marked_rows: Iterable[int] = (), marked_column: int | None = None) -> Grid:
        rows = [self._cells(row) for row in table.rows]
        return Grid(list(map(text, table.headers)), rows, text(table.title), list(marked_rows), marked_column)

    def with_superseded(self, words: Text, within: Case | None = None) -> Text:
        """Mark each sentence that an unmerged amendment changes: in the case `within`, or else in any."""
        found = self.rulebook.superseded_in(within.id if within else None, words.standing)
        for start, end, _ in reversed(found):
            words = words.marked(start, end, "superseded", _SUPERSEDED)
        return words

    def errata_on(self, words: str, shown: str = "") -> list[Block]:
        """The unmerged amendments that change sentences of a text, to be read before it."""
        found = dict.fromkeys(entry for _, _, entry in self.rulebook.superseded_in(None, words))
        return [
            Prose(
                text(f"{entry.kind.capitalize()} in {wording.place(entry.source)}: ", "strong", "doubt")
                + self.prose(textwrap.shorten(entry.text, _LONGEST_ERRATUM, placeholder=" …")),
                text(f"{AMENDED} ", "strong", "doubt"),
            )
            for entry in found
            if entry.text not in words and entry.text not in shown
        ]

    def digest_notice(self, sources: Iterable[Source | None]) -> list[Block]:
        notice = wording.digest_notice(self.rulebook, [source for source in sources if source])
        return [DigestNotice(text(notice, "remark", "aside"))] if notice else []

    def _cells(self, row: Sequence[str]) -> list[Text]:
        cells = [self.prose(cell) for cell in row]
        if not self.rulebook.superseded_in(None, CELL_EDGE.join(row)):
            return cells
        *others, last = (cell.styled("superseded") for cell in cells)
        return [*others, last + _SUPERSEDED]

    def _citations(self, words: str, within: Case | None) -> Iterator[Part]:
        from rules_index.parse.citations import find_citations  # slow to import

        meant = {each.number: each.target for each in self.rulebook.cites(within)} if within else {}
        for cited in find_citations(words, self.rulebook.scheme):
            numbered = (case.id for case in self.rulebook.numbered(cited.number))
            if target := meant.get(cited.number, next(numbered, None)):
                yield cited.start, cited.end, "link", OpenCase(target)

    def _first_mentions(self, words: str, seen: set[str]) -> Iterator[Part]:
        """The defined terms not yet seen, the longest where several start at one word."""
        found = list(_WORD.finditer(words)) if self._terms else []
        covered = 0
        for place, first in enumerate(found):
            for last in reversed(found[place : place + _MOST_WORDS_IN_A_TERM]):
                term = self._term(words[first.start() : last.end()])
                if term and first.start() >= covered:
                    covered = last.end()
                    if term.term not in seen:
                        seen.add(term.term)
                        yield first.start(), covered, "term", Define(term)

    def _term(self, words: str) -> Term | None:
        spellings = (words, words.removesuffix("s"), words.lower(), words.lower().removesuffix("s"))
        return next((self._terms[each] for each in spellings if each in self._terms), None)

    @cached_property
    def _terms(self) -> dict[str, Term]:
        """The terms by spelling. An abbreviation counts only in its capitals: "OR", but not "or"."""
        return {t.term if t.abbreviation else t.term.lower(): t for t in reversed(self.rulebook.terms)}

    @cached_property
    def _headers(self) -> set[tuple[str, ...]]:
        book = self.rulebook
        texts = [
            *(case.paragraphs or () for case in book.cases),
            *(each.paragraphs for each in book.amendments),
        ]
        return {each.table.headers for paragraphs in texts for each in paragraphs if each.table}


def badges(source: Source, in_play: bool = True) -> Text:
    labels = wording.badges(source, in_play)
    return text(" ").join(badge(label, _BADGE_TONES.get(label, "house")) for label in labels)
