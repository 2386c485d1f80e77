"""The cases that govern a step of a printed sequence."""

import re
from functools import cached_property

from rules_index.compile.words import topic
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.citations import find_citations
from rules_index.sequence.entries import ListedStep
from rules_index.sequence.links import UNITS, Linker, bare_title, name_key

_WHOLE_NUMBER = re.compile(r"\((\d{1,2})\)")
_LISTS = re.compile(r"glossary|definitions|terminology|symbols|index|example|notes", re.IGNORECASE)
_MOST = 6
_MOST_MENTIONS = 3


class Governing:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._linker = Linker(book)
        self._topics = [(case, topic(bare_title(case.title)) - UNITS) for case in book.cases if case.title]

    def cases(self, entry: ListedStep, sides: tuple[str, ...]) -> list[Case]:
        """Those that its title cites or that are named after it, and those that its text cites."""
        in_title = [case for case in self._cited(entry.title) if case.number or case is not entry.case]
        in_title += [case for n in _WHOLE_NUMBER.findall(entry.title) for case in self._book.numbered(n)[:1]]
        known = any(case.title or case.paragraphs for case in in_title)
        found = [*in_title, *(self._named(entry, sides) if entry.titled and not known else ())]
        if (entry.heading or not entry.case.title) and not known:
            below = [] if entry.entries else self._book.children(entry.case)
            found = [entry.case, *found, *(case for case in below if not case.number)]
        elif not found and (entry.rank or 0) > 1:
            found = self._mentioning(entry)
        return list({case.id: case for case in (*found, *self._cited(" ".join(entry.text)))}.values())[:_MOST]

    def _cited(self, text: str) -> list[Case]:
        return [case for cited in find_citations(text) for case in self._linker.cases(cited.number)[:1]]

    def _named(self, entry: ListedStep, sides: tuple[str, ...]) -> list[Case]:
        wanted = topic(bare_title(entry.title)) - UNITS - topic(" ".join(sides))
        ranked = []
        for case, words in self._topics:
            if (shared := len(wanted & words)) and self._may_govern(case, entry):
                chapter = not case.parent or bool(case.number and case.number.removesuffix(".0").isdigit())
                depth = 0 if chapter else len(self._book.parents(case))
                likeness = shared / len(wanted | words) + (name_key(case.title) == name_key(entry.title))
                if likeness >= 1 or (likeness >= 0.5 and (chapter or (shared > 1 and depth < 2))):
                    ranked.append((-likeness, depth, case))
        ranked.sort(key=lambda each: each[:2])
        # A phase may have both a case of its own and a chapter.
        return [
            case for place, (_, depth, case) in enumerate(ranked[:2]) if not place or depth < ranked[0][1]
        ]

    def _mentioning(self, entry: ListedStep) -> list[Case]:
        name = bare_title(entry.title).casefold()
        counted = [(text.count(name), case) for case, text in self._texts if name in text]
        counted = [
            each for each in counted if self._may_govern(each[1], entry) and not _LISTS.search(each[1].title)
        ]
        return [case for _, case in sorted(counted, key=lambda each: -each[0])[:_MOST_MENTIONS]]

    def _may_govern(self, case: Case, entry: ListedStep) -> bool:
        """A numbered book's bare headings are its summaries, indexes and play aids."""
        alike = case.source.kind == entry.case.source.kind or entry.case.source.kind == "aid"
        return (
            case is not entry.case and case.in_play and alike and bool(case.number or not entry.case.number)
        )

    @cached_property
    def _texts(self) -> list[tuple[Case, str]]:
        return [(case, (case.text or "").casefold()) for case in self._book.cases]
