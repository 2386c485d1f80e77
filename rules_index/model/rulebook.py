"""A game's documents compiled into one book, under the layers in play."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules_index.model.amendment import Amendment, MergeChoice, Stretch, Superseded
from rules_index.model.document import Term
from rules_index.model.notes import PlacedNote
from rules_index.model.number import Scheme, loose_key, normalise
from rules_index.model.ruling import Preference, Quotation, Ruling, StatedVerdict
from rules_index.model.shape import parts_of
from rules_index.model.source import Kind, Source
from rules_index.model.text import Paragraph, find_sentence, plain_text


class Layer(Struct, frozen=True):
    """Something that the player can switch on and off: a document, an optional rule, the house rules."""

    id: str
    title: str
    kind: Kind
    in_play: bool
    document: str | None = None
    """For an optional rule, the document it stands in."""
    date: str | None = None
    digest_of: str | None = None
    requires: tuple[str, ...] = ()
    """The ids of the optional rules that this one cannot be played without."""
    recorded: bool = False
    """True for the house rules recorded in Umpire, which are no document's."""
    edition: str = ""
    """What a rulebook calls its own edition."""
    editions: tuple[str, ...] = ()
    """Where the game holds this book more than once: the ids of all its editions, the newest first."""
    fits: tuple[str, ...] = ()
    """For errata that fit only some editions of a book, their ids. It is in play by default with those."""


SCENARIO_SWITCH = "scenario:"
"""Before a case's id, names the switch of a rule that holds only in some scenarios."""


class Choices(Struct, frozen=True):
    """The player's say over the layers and the merges."""

    switches: dict[str, bool] = {}
    """By layer id. A layer that is not named keeps its default."""
    order: tuple[str, ...] = ()
    """Layer ids, strongest first. Empty for the default precedence."""
    merges: tuple[MergeChoice, ...] = ()
    """In the order made."""


Relation = Literal["see", "yields", "overrides"]


class Reference(Struct, frozen=True):
    """One case naming another."""

    origin: str
    """The id of the case whose text, or amendment, holds the words."""
    number: str
    """The number as cited, or the title where the text gives no number."""
    target: str | None
    """The id of the case cited; None when the library has no such case."""
    relation: Relation
    """"yields": the target is an exception to the origin. "overrides": the origin is one to the target."""
    sentence: str
    source: Source


class Departure(Struct, frozen=True, array_like=True):
    """A case's words on an exception, where they describe the other rule and give no number for it."""

    form: Literal["departs", "names", "restates", "below", "elsewhere"]
    """
    - departs: this case departs from the rule in `words`: "like a Land Battle, except that...".
    - names: it gives way to what `words` name: "except for Night Marches".
    - restates: it gives way to the rule that `words` tell in full: "Exception: guides never pay".
    - below, elsewhere: its rule on `words` gives way to what follows it, or to any rule that says otherwise.
    """
    words: str
    quote: str


class Mismatch(Struct, frozen=True):
    """A player aid or an example that gives another figure than the rule."""

    case: str
    """The id of the rule's case."""
    rule: str
    other_case: str
    """The id of the aid's case. For an example, the rule's own."""
    other: str


class Case(Struct, frozen=True):
    """A case as it stands. It may be known only from what other documents say of it."""

    id: str
    number: str | None
    title: str
    parent: str | None
    """The parent's id."""
    paragraphs: tuple[Paragraph, ...] | None
    """After amendments; None when the text is not in the library."""
    printed: tuple[Paragraph, ...] | None
    """Before amendments; None when the library lacks the base text."""
    source: Source
    in_play: bool = True
    layer: str = ""
    """The id of the layer that switches it: its optional rule's, else its document's."""
    scope: str = ""
    amendments: tuple[Amendment, ...] = ()
    """Those of the layers in play, in the order applied. One that a rival overrules is itself not in play."""
    redline: tuple[Stretch, ...] = ()
    """Empty unless an amendment was merged."""
    rulings: tuple[Ruling, ...] = ()
    quotations: tuple[Quotation, ...] = ()
    misprint: str | None = None
    """Where the number was inferred from its neighbours: what stands in the book, which may be nothing."""
    added: bool = False
    """Whether an amendment has added it to a book that the library holds."""
    superseded: tuple[Superseded, ...] = ()
    """The sentences of its text that an unmerged amendment changes. Mark them wherever they are shown."""

    @property
    def text(self) -> str | None:
        return None if self.paragraphs is None else plain_text(self.paragraphs)

    @property
    def unmerged(self) -> list[Amendment]:
        """The amendments in play that the text does not show, or shows only in part."""
        return [each for each in self.amendments if each.in_play and (each.partly or not each.applied)]

    @property
    def label(self) -> str:
        """What the player calls it: its number and title, or whichever it has."""
        return " ".join(filter(None, (self.number, self.title))) or self.id


class Rulebook(Struct, frozen=True, dict=True):
    cases: tuple[Case, ...] = ()
    """In the book's order, parents before their sub-cases."""
    amendments: tuple[Amendment, ...] = ()
    """All of them, including those aimed at no case and those out of play."""
    rulings: tuple[Ruling, ...] = ()
    references: tuple[Reference, ...] = ()
    withdrawn: tuple[Reference, ...] = ()
    """References in the printed text that an amendment has struck out."""
    rivals: tuple[tuple[str, str], ...] = ()
    """The ids of amendments in play that cannot both hold, the one of higher precedence first."""
    disputes: tuple[tuple[str, str], ...] = ()
    """The ids of rulings in play that answer one question differently, the one that leads first."""
    verdicts: dict[str, StatedVerdict] = {}
    """By the id of the ruling, amendment or house rule, for those that say anything about a conflict."""
    preferences: tuple[Preference, ...] = ()
    """Those in play: of errata and rulings first, the strongest layer leading."""
    mismatches: tuple[Mismatch, ...] = ()
    departures: dict[str, tuple[Departure, ...]] = {}
    """By the id of the case whose text holds them."""
    terms: tuple[Term, ...] = ()
    layers: tuple[Layer, ...] = ()
    """Strongest first."""
    ordered: tuple[str, ...] = ()
    """The ids of the layers whose precedence the player has set."""
    notes: tuple[PlacedNote, ...] = ()
    scheme: Scheme = Scheme()
    stamp: str = ""
    """Changes whenever anything above does; names what is built from this book. Set by the library."""

    @cached_property
    def by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.cases}

    def numbered(self, typed: str) -> list[Case]:
        """The cases with this number, however it is typed: "[6.37]", "7a". Those in play come first."""
        number = normalise(typed) or (typed if self.scheme.patterns and parts_of(typed) else None)
        return self._by_number.get(loose_key(number), []) if number else []

    def children(self, case: Case | None) -> list[Case]:
        """A case's direct sub-cases, or the top of the outline for None."""
        return self._children.get(case.id if case else None, [])

    def descendants(self, case: Case) -> Iterator[Case]:
        """A case's sub-cases at every depth, in the book's order."""
        for child in self.children(case):
            yield child
            yield from self.descendants(child)

    def parents(self, case: Case) -> list[Case]:
        """A case's ancestors, outermost first."""
        line: list[Case] = []
        while case.parent is not None:
            case = self.by_id[case.parent]
            line.insert(0, case)
        return line

    def cites(self, case: Case) -> list[Reference]:
        return self._references[0].get(case.id, [])

    def cited_by(self, case: Case) -> list[Reference]:
        return self._references[1].get(case.id, [])

    def notes_on(self, case: Case) -> list[PlacedNote]:
        return [placed for placed in self.notes if case.id in placed.cases]

    def superseded_in(self, case_id: str | None, text: str) -> list[tuple[int, int, Amendment]]:
        """The superseded stretches of a text, each with its amendment.

        The text shows the case with this id or its sub-cases; with None, it may show any.
        """
        found: dict[tuple[int, int], Amendment] = {}
        for member in self._with_superseded.get(case_id, ()):
            amendments = {entry.id: entry for entry in member.amendments}
            for each in member.superseded:
                if span := find_sentence(each.sentence, text):
                    found[span] = amendments[each.amendment]
        return [(*span, found[span]) for span in sorted(found)]

    def superseded_sentences(self, case_id: str | None, text: str) -> tuple[Superseded, ...]:
        """The same, by their words."""
        found = self.superseded_in(case_id, text)
        return tuple(Superseded(text[start:end], entry.id, entry.text) for start, end, entry in found)

    def superseded_by(self, id_: str, text: str) -> Amendment | None:
        """The amendment to read before playing by a text quoted from the case or amendment with this id."""
        if id_ in self.by_id:
            return next((amendment for _, _, amendment in self.superseded_in(id_, text)), None)
        stronger = {first for first, second in self.rivals if second == id_}
        return next((entry for entry in self.amendments if entry.id in stronger), None)

    @cached_property
    def _with_superseded(self) -> dict[str | None, list[Case]]:
        """The cases that have superseded sentences, under their own ids, their ancestors' and None."""
        found: dict[str | None, list[Case]] = {}
        for case in (case for case in self.cases if case.superseded):
            for id_ in (None, case.id, *(parent.id for parent in self.parents(case))):
                found.setdefault(id_, []).append(case)
        return found

    @cached_property
    def _by_number(self) -> dict[str, list[Case]]:
        found: dict[str, list[Case]] = {}
        for case in sorted(self.cases, key=lambda case: (not case.in_play, "@" in case.id)):
            if case.number:
                found.setdefault(loose_key(case.number), []).append(case)
        return found

    @cached_property
    def _children(self) -> dict[str | None, list[Case]]:
        found: dict[str | None, list[Case]] = {}
        for case in self.cases:
            found.setdefault(case.parent, []).append(case)
        return found

    @cached_property
    def _references(self) -> tuple[dict[str, list[Reference]], dict[str, list[Reference]]]:
        outgoing: dict[str, list[Reference]] = {}
        incoming: dict[str, list[Reference]] = {}
        for reference in self.references:
            outgoing.setdefault(reference.origin, []).append(reference)
            if reference.target is not None:
                incoming.setdefault(reference.target, []).append(reference)
        return outgoing, incoming


class Finding(Struct, frozen=True):
    """Something in the documents that looks like a mistake."""

    kind: str
    case: str | None
    message: str
    source: Source
