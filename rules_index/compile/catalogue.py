"""The cases of all of a game's documents, side by side: their ids, their order, and what a number means."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from rules_index.compile.layers import Stack, is_exclusive
from rules_index.compile.scopes import scopes
from rules_index.compile.words import id_suffix, title_key, topic, words_of
from rules_index.model.document import Document
from rules_index.model.number import Scheme, infer_scheme, loose_key
from rules_index.model.rulebook import Case
from rules_index.model.shape import shape_of
from rules_index.model.source import Source, is_later
from rules_index.model.text import plain_text
from rules_index.parse.odd_numbers import is_odd

_KIND_ORDER = ("rules", "optional", "variant", "aid", "errata", "qa", "house")
_BOOK_KINDS = ("rules", "optional")
_ITEM = re.compile(r"(?<=\d)\.?\(?[a-z].*")
_LEADING_WORD = re.compile(r"^([A-Za-z]{3})[A-Za-z]*(?:\.? |\.)(?=\d)")
_ODDS = re.compile(r"\d[/:]\d")
_RULES = re.compile(r" rules?$", re.I)
_ORDINALS = {"first": "1", "second": "2", "third": "3", "one": "1", "two": "2", "three": "3"}


def case_ids(documents: Sequence[Document]) -> dict[tuple[str, str], str]:
    """Each section's id in the game, by its document's name and its id there.

    The strongest rulebook keeps its own ids; where another document repeats one, its name is added.
    The player's switches and order have no part in this, so an id never moves with them.
    """
    ids: dict[tuple[str, str], str] = {}
    taken: set[str] = set()
    for document in sorted(documents, key=lambda d: _KIND_ORDER.index(d.kind)):
        suffix = id_suffix(document.name)
        for section in document.sections:
            name = section.id
            while name in taken:
                name = f"{name}@{suffix}"
            taken.add(name)
            ids[document.name, section.id] = name
    return ids


class CaseCatalogue:
    def __init__(
        self, documents: Sequence[Document], ids: Mapping[tuple[str, str], str], stack: Stack
    ) -> None:
        self.cases: dict[str, Case] = {}
        self._stack = stack
        self._by_number: dict[str, list[Case]] = {}
        self._by_title: dict[str, list[Case]] = {}
        self._unprinted: list[Case] = []
        self._children: dict[str | None, list[Case]] = {}
        self._topics: dict[str, frozenset[str]] = {}
        self._names = {d.name: topic(f"{d.title} {d.name.rsplit('.', 1)[0]}") for d in documents}
        self._exclusive = {document.name for document in documents if is_exclusive(document)}
        for document in sorted(documents, key=lambda d: (_KIND_ORDER.index(d.kind), is_exclusive(d))):
            self._add_document(document, ids)
        self._printed = list(self.cases.values())
        self._by_title_word: dict[str, set[str]] = {}
        for case in self._printed:
            self._children.setdefault(case.parent, []).append(case)
            for word in _name_words(case.title):
                self._by_title_word.setdefault(word, set()).add(case.id)
        self._places = {case.id: place for row in self._children.values() for place, case in enumerate(row)}
        numbers = [case.number for case in self._printed if case.number]
        self._shapes = {shape_of(_shortened(number)) for number in numbers}
        amended = [entry.case for document in documents for entry in document.amendments if entry.case]
        ruled = [number for document in documents for ruling in document.rulings for number in ruling.cases]
        self.scheme = infer_scheme([*numbers, *filter(self.could_be_case, amended + ruled)])
        self._chapters = printed_chapters(self._printed, self.scheme)

    def find(self, number: str, source: Source, elsewhere: bool = False) -> Case | None:
        """The case that a document means by a number: its own, else the likeliest rulebook's.

        With `elsewhere`, the words have said that it is in another book.
        """
        found = self._by_number.get(_key(number)) or self._by_number.get(_key(_respelled(number)), [])
        if elsewhere:
            found = [
                case for case in found if case.source.document != source.document or case.printed is None
            ]
        return min(found, key=lambda case: self._remoteness(case, source), default=None)

    def could_be_case(self, number: str) -> bool:
        """False for a number of an unusual shape that no case has: there "4/2" is odds, and "7B" a hex."""
        if not is_odd(number) or not self._shapes or shape_of(_shortened(number)) in self._shapes:
            return True
        return _key(number) in self._by_number and not _ODDS.search(number)

    def titled(self, title: str, source: Source) -> Case | None:
        """The one case of this title, in the document itself or else in the game."""
        found = self._by_title.get(title_key(title)) or self._by_title.get(
            title_key(_RULES.sub("", title)), []
        )
        found = [case for case in found if case.source.document == source.document] or found
        return found[0] if len(found) == 1 else None

    def holder(self, number: str, source: Source) -> Case | None:
        """The printed case that holds a lettered item, such as 5.2b, as a mere paragraph."""
        whole = _ITEM.sub("", number)
        case = self.find(whole, source) if whole != number else None
        if case and case.printed and not any(child.number for child in self._children.get(case.id, ())):
            return case
        return None

    def called(self, name: str, source: Source) -> Case | None:
        """The one case that running text means by a name: "First Turn" for "Turn 1 Special Rules"."""
        if title_key(name) in self._by_title:
            return self.titled(name, source)
        words = _name_words(name)
        holders = [self._by_title_word.get(word, set()) for word in words]
        found = set.intersection(*sorted(holders, key=len)) if len(words) > 1 else set()
        return self.cases[found.pop()] if len(found) == 1 else None

    def between(self, first: Case, last: Case) -> list[Case]:
        """The cases that a range passes over."""
        if first.parent != last.parent or first.id not in self._places or last.id not in self._places:
            return []
        return self._children[first.parent][self._places[first.id] + 1 : self._places[last.id]]

    def topic_of(self, case: Case) -> frozenset[str]:
        """What a printed case speaks of, with its sub-cases and its parent's title."""
        if case.id not in self._topics:
            words = [self.cases[case.parent].title] if case.parent else []
            family = [case]
            for member in family:
                words += [member.title, plain_text(member.paragraphs or ())]
                family += self._children.get(member.id, ())
            self._topics[case.id] = topic(" ".join(words))
        return self._topics[case.id]

    def is_exclusive(self, source: Source) -> bool:
        return source.document in self._exclusive

    @property
    def has_book(self) -> bool:
        """Whether any rulebook in the library prints numbered cases."""
        return bool(self._chapters)

    def covers(self, number: str) -> bool:
        """Whether the library holds the book that this number would stand in."""
        return chapter_of(number, self.scheme) in self._chapters

    def add_unprinted(self, number: str, source: Source) -> Case:
        """Makes room for a case that is known only from what `source` says of it."""
        name = number
        while name in self.cases:
            name += "@cited"
        # A missing book's case is in play whoever names it; a new one goes with the document that makes it.
        in_play = self._stack.in_play(source.document) or not self.covers(number)
        case = Case(name, number, "", None, None, None, source, in_play, layer=source.document)
        self._unprinted.append(case)
        self._index(case)
        return case

    def outline(self) -> Iterator[tuple[str, str | None]]:
        """Each case's id and its parent's, in the book's order, the unprinted ones slotted in by number."""
        children = dict(self._children)
        strays: dict[str | None, list[Case]] = {}
        for case in self._unprinted:
            strays.setdefault(self._nearest_ancestor(case), []).append(case)
        for parent, cases in strays.items():
            children[parent] = self._interleave(children.get(parent, []), cases)
        pending: list[tuple[str, str | None]] = [(case.id, None) for case in reversed(children.get(None, []))]
        while pending:
            name, parent = pending.pop()
            yield name, parent
            pending += [(case.id, name) for case in reversed(children.get(name, []))]

    def _add_document(self, document: Document, ids: Mapping[tuple[str, str], str]) -> None:
        scope = scopes(document)
        for section in document.sections:
            layer = self._stack.layer_of(document.name, section.id)
            self._index(
                Case(
                    ids[document.name, section.id],
                    section.number,
                    section.title,
                    ids.get((document.name, section.parent or "")),
                    section.paragraphs,
                    section.paragraphs,
                    section.source,
                    in_play=self._stack.in_play(layer),
                    layer=layer,
                    scope=scope[section.id],
                    misprint=section.misprint,
                )
            )

    def _index(self, case: Case) -> None:
        self.cases[case.id] = case
        if case.number:
            self._by_number.setdefault(_key(case.number), []).append(case)
        if case.title:
            self._by_title.setdefault(title_key(case.title), []).append(case)

    def _remoteness(self, case: Case, source: Source) -> tuple[bool, bool, bool, bool, int, int]:
        book = case.source
        return (
            book.document != source.document,
            not self._stack.in_play(book.document),
            book.kind not in _BOOK_KINDS,
            # Errata are written for an edition that came before them.
            is_later(book.date, source.date),
            # The series' errata are for the series' rules, though a game's own use the same numbers.
            -len(self._names[book.document] & self._names[source.document]),
            self._stack.rank(book.document),
        )

    def _nearest_ancestor(self, case: Case) -> str | None:
        for number in self.scheme.ancestors(case.number or ""):
            ancestor = self.find(number, case.source)
            if ancestor and ancestor.id != case.id:
                return ancestor.id
        return None

    def _interleave(self, printed: list[Case], strays: list[Case]) -> list[Case]:
        """Puts each stray after the last printed sibling with a lower number, or before them all."""
        key = self.scheme.sort_key
        numbered = sorted((key(case.number), place) for place, case in enumerate(printed) if case.number)
        keys = [number for number, _ in numbered]
        after: dict[int, list[Case]] = {}
        for case in sorted(strays, key=lambda case: key(case.number or "")):
            lower = bisect_right(keys, key(case.number or ""))
            ahead = numbered[0][1] - 1 if numbered else len(printed) - 1
            place = numbered[lower - 1][1] if lower else ahead
            after.setdefault(place, []).append(case)
        woven = after.get(-1, [])
        for place, case in enumerate(printed):
            woven += [case, *after.get(place, [])]
        return woven


def chapter_of(number: str, scheme: Scheme) -> str:
    """The outermost number that this one stands under."""
    return loose_key([number, *scheme.ancestors(number)][-1]).removesuffix(".0")


def printed_chapters(cases: Sequence[Case], scheme: Scheme) -> set[str]:
    """The chapters that the library's rulebooks print."""
    printed = {c.id: c for c in cases if c.number and c.printed is not None and c.source.kind == "rules"}
    return {chapter_of(case.number or "", scheme) for case in printed.values() if case.parent not in printed}


def _name_words(name: str) -> set[str]:
    return {_ORDINALS.get(word, word) for word in words_of(name)} - {"the", "rule", "rules", "section"}


def _shortened(number: str) -> str:
    """ "Art 5" for both "Article 5" and "Art. 5"."""
    return _LEADING_WORD.sub(r"\1 ", number)


def _key(number: str) -> str:
    return loose_key(_shortened(number))


def _respelled(number: str) -> str:
    """Books call one chapter both "12" and "12.0"."""
    return number.removesuffix(".0") if number.endswith(".0") else f"{number}.0"
