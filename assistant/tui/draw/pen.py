"""The pieces that answers, cases and verdicts share: linked prose, citations and rulings."""

import re
from collections.abc import Iterable
from functools import cached_property, partial
from itertools import groupby

from textual.content import Content, Span

from assistant import wording
from assistant.tui.draw.blocks import Block, Hanging, Row, Text, spaced
from assistant.tui.draw.grid import Grid
from assistant.tui.draw.ink import (
    ASIDE,
    BAD,
    DOUBT,
    HOUSE,
    LINK,
    MARKED,
    MUTED,
    STRONG,
    TERM,
    Link,
    badge,
    button,
    ink,
    link,
)
from assistant.tui.messages import Copy, Define, OpenCase, OpenOriginal
from rules_index.model.document import Term
from rules_index.model.rulebook import Rulebook
from rules_index.model.source import Source
from rules_index.model.text import Paragraph, Table
from rules_index.parse.citations import find_citations

_QUIET = ("digest", "player aid")
_COLOURS = {"erratum": DOUBT, wording.NOT_IN_PLAY: BAD}
_ROLES = {"sidebar": "Sidebar: ", "caption": "Caption: "}
_STYLES = {"rule": "", "note": "", "item": "", "subheading": STRONG}
_ITEM_MARKER = re.compile(r"(?:[•*·▪–-]|\(?\w{1,4}[.)]) ")
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_MOST_WORDS_IN_A_TERM = 4
_DEEPEST_ITEM = 4
_CELL_EDGE = " | "
_LONG_QUESTION = 150
_BARE_ANSWER = 40


class Pen:
    """Draws with one rulebook at hand, so that whatever names one of its cases becomes a link."""

    def __init__(self, title: str, rulebook: Rulebook) -> None:
        self.title = title
        self.rulebook = rulebook

    def prose(self, text: str, style: str = "") -> Content:
        return self.linked(ink(text, style))

    def linked(self, content: Content) -> Content:
        links = [
            Span(cited.start, cited.end, Link(partial(OpenCase, cases[0].id)))
            for cited in find_citations(content.plain)
            if (cases := self.rulebook.numbered(cited.number))
        ]
        return content.add_spans(links)

    def with_terms(self, content: Content, seen: set[str]) -> Content:
        """Link the first mention of each defined term, the longest where several start at one word."""
        words = list(_WORD.finditer(content.plain)) if self._terms else []
        covered = 0
        for place, word in enumerate(words):
            for last in reversed(words[place : place + _MOST_WORDS_IN_A_TERM]):
                term = self._term(content.plain[word.start() : last.end()])
                if term and word.start() >= covered:
                    covered = last.end()
                    if term.term not in seen:
                        seen.add(term.term)
                        content = content.stylize(Link(partial(Define, term), TERM), word.start(), covered)
        return content

    def _term(self, words: str) -> Term | None:
        spellings = (words, words.removesuffix("s"), words.lower(), words.lower().removesuffix("s"))
        return next((self._terms[each] for each in spellings if each in self._terms), None)

    @cached_property
    def _terms(self) -> dict[str, Term]:
        """An abbreviation counts only in its own capitals: "OR" is a term, and "or" is not."""
        return {t.term if t.abbreviation else t.term.lower(): t for t in reversed(self.rulebook.terms)}

    def case(self, name: str | None, label: str = "", look: str = LINK) -> Content:
        """A link to the case with this id or number; plain words if the library has no such case."""
        found = self.rulebook.by_id.get(name or "") or next(iter(self.rulebook.numbered(name or "")), None)
        label = (label or (found.label if found else name) or "").replace(" > ", " › ")
        return link(label, partial(OpenCase, found.id), look) if found else ink(label)

    def citation(self, lead: Content, source: Source, in_play: bool = True, scope: str = "") -> Row:
        """What it is, then its document and page, and its badges."""
        place = wording.place(source)
        where = link(place, partial(OpenOriginal, source), MUTED) if source.page else ink(place, MUTED)
        meant_for = ink(f"({scope})" if scope else "", DOUBT)
        where = ink("· ", MUTED) + where if lead else where
        return Row([lead, where, Content(" ").join(badges(source, in_play)), meant_for])

    def copy_button(self, quote: str, case: str | None, heading: str, source: Source) -> Content:
        cited = wording.forum_quote(self.title, quote, case, heading, source)
        return button("Copy citation", partial(Copy, cited))

    def exchange(
        self, question: str | None, answer: str, style: str = "", quote: str = "", picked: str = ""
    ) -> list[Block]:
        """A ruling is never shown without its question, which follows where the answer is what counts."""
        said = self.running(answer, style, quote, picked)
        if not question:
            return said
        if (style == MARKED or len(question) > _LONG_QUESTION) and len(answer) > _BARE_ANSWER:
            return [*said, Text(ink("In answer to: ", MUTED) + self.prose(question, ASIDE))]
        return [Text(self.prose(question, ASIDE), ink("Q: ", MUTED)), Hanging(ink("A: ", MUTED), said)]

    def running(self, text: str, style: str = "", quote: str = "", picked: str = "") -> list[Block]:
        """Plain text, with the tables in it drawn as tables again, and the quote in the `picked` style."""
        blocks: list[Block] = []
        for tabular, group in groupby(text.splitlines(), key=lambda line: _CELL_EDGE in line):
            lines = list(group)
            if tabular:
                rows = tuple(tuple(line.split(_CELL_EDGE)) for line in lines)
                headed = rows[0] in self._headers
                blocks.append(Grid(Table(rows[0] if headed else (), rows[headed:])))
                continue
            content = self.prose("\n".join(lines))
            for words in filter(None, wording.plain(quote).splitlines()):
                if (start := content.plain.find(words)) >= 0:
                    content = content.stylize_before(picked, start, start + len(words))
            blocks.append(Text(content.stylize_before(style)))
        return blocks

    @cached_property
    def _headers(self) -> set[tuple[str, ...]]:
        book = self.rulebook
        texts = [
            *(case.paragraphs or () for case in book.cases),
            *(each.paragraphs for each in book.amendments),
        ]
        return {each.table.headers for paragraphs in texts for each in paragraphs if each.table}

    def paragraphs(self, found: Iterable[Paragraph], seen: set[str] | None = None) -> list[Block]:
        """With `seen`, defined terms that are not yet in it become links."""
        groups: list[list[Block]] = []
        for paragraph in found:
            block = self._paragraph(paragraph, seen)
            if paragraph.role == "item" and groups:
                groups[-1].append(block)
            else:
                groups.append([block])
        return spaced(groups)

    def _paragraph(self, paragraph: Paragraph, seen: set[str] | None) -> Block:
        if paragraph.table:
            return Grid(paragraph.table)
        text, marker = _ROLES.get(paragraph.role, "") + paragraph.text, ""
        if paragraph.role == "item":
            printed = _ITEM_MARKER.match(text)
            text = text[printed.end() :] if printed else text
            indent = "  " * (min(paragraph.depth, _DEEPEST_ITEM) - 1)
            marker = indent + (printed[0] if printed else "• ")
        content = self.prose(text, _STYLES.get(paragraph.role, ASIDE))
        return Text(content if seen is None else self.with_terms(content, seen), ink(marker, MUTED))

    def digest_notice(self, sources: Iterable[Source]) -> list[Block]:
        notice = wording.digest_notice(self.rulebook, list(sources))
        return [Text(ink(notice, ASIDE))] if notice else []


def badges(source: Source, in_play: bool = True) -> list[Content]:
    return [
        ink(f" {label} ", f"{MUTED} on $panel")
        if label in _QUIET
        else badge(label, _COLOURS.get(label, HOUSE))
        for label in wording.badges(source, in_play)
    ]
