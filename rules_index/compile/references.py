"""Who cites whom: the numbers and titles in each case's text and amendments, led to their cases."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rules_index.compile.catalogue import CaseCatalogue
from rules_index.compile.precedence_words import PRECEDENCE_CUE
from rules_index.compile.relations import Mention, Sense, lead_in_to_exceptions, mentions, rankings, sense_of
from rules_index.compile.words import is_listing, topic
from rules_index.model.amendment import Amendment
from rules_index.model.number import loose_key
from rules_index.model.rulebook import Case, Reference, Relation
from rules_index.model.source import Source
from rules_index.model.text import Paragraph, plain_text
from rules_index.parse.citations import Citation, find_citations
from rules_index.parse.sentences import split_sentences

_BINDING = ("rule", "item", "note", "table")
"""The roles whose wording can make an exception. An example or a designer's note must use the word."""
_LONGEST_SENTENCE = 700
_LONGEST_RANGE = 12

_CUE = re.compile(
    r"exc|unless|notwith|regardless|irrespec|spite|contrary|ignor|disregard|waive|exempt|subject to|bound by"
    r"|instead|rather than|unlike|apart from|place of|lieu|replace|appl|suspend|lifted|however"
    r"|but |ed by|within|save |not used|in effect|follow|special case"
    r"|violat|negate|modifies|even |correct|yields|defers|way to|immune|obey|observe"
    rf"|{PRECEDENCE_CUE}"
)
_BARE_POINTER = re.compile(r"[(\[]?See (?!also)", re.I)
_TITLED = re.compile(
    r"\b(?:[Ss]ee(?: also)?|[Rr]efer to|(?:noted|described|explained|given) (?:in|under)) (?:the )?[“\"‘]?"
    r"(?P<title>[A-Z][\w'’-]{1,30}(?: (?:(?:of|and|the|in|on|to|&) ){0,2}[A-Z][\w'’-]{0,30}){0,5})"
)
_INTRODUCED = re.compile(
    r"(?:\b(?:see|also|per|under|in|cf|exceptions?(?: to)?|except|exc"
    r"|(?:case|rule|section|module|chapter)s?)|§)[.:]? ?[(\[]?$",
    re.I,
)
_CHAPTER = re.compile(r"\b(?:rule|section|module|chapter) $", re.I)
_OTHER_BOOK = re.compile(
    r"\b(?:(?P<standard>standard|series|core)|exclusive|game.specific|playbook)"
    r"(?: game)?(?: rules?(?:book)?)?,? [(\[]?(?:see )?(?:(?:rule|case|section)s? )?$",
    re.I,
)


def find_references(catalogue: CaseCatalogue) -> tuple[list[Reference], list[Reference]]:
    """The references that stand, and those that an amendment has struck out.

    A number in a book that the library lacks gets a case of its own in the catalogue.
    """
    standing: list[Reference] = []
    withdrawn: list[Reference] = []
    for case in list(catalogue.cases.values()):
        if not is_listing(case.title):
            kept, struck = _references_of(case, catalogue)
            standing += kept
            withdrawn += struck
    return standing, withdrawn


def _references_of(case: Case, catalogue: CaseCatalogue) -> tuple[list[Reference], list[Reference]]:
    reader = _Reader(case, catalogue)
    kept = list(reader.read(case.paragraphs or (), case.source))
    if not case.amendments:
        return list(dict.fromkeys(kept)), []
    printed = plain_text(case.printed or ())
    kept = [_credited(reference, printed, case.amendments) for reference in kept]
    struck: list[Reference] = []
    for entry in case.amendments:
        old = _numbers(edit.old for edit in entry.edits if edit.action == "replace")
        old -= _numbers(edit.new for edit in entry.edits)
        said = list(reader.read(entry.paragraphs, entry.source, struck=old))
        struck += [replace(reference, relation="see") for reference in said if reference.number in old]
        if not entry.applied:
            kept = [reference for reference in kept if reference.number not in old]
            kept += [reference for reference in said if reference.number not in old]
    if case.redline:
        gone = _numbers([printed]) - {reference.number for reference in (*kept, *struck)}
        struck += [r for r in reader.read(case.printed or (), case.source, struck=gone) if r.number in gone]
    cited = {reference.number for reference in kept}
    gone_for_good = {reference.number: reference for reference in struck if reference.number not in cited}
    return list(dict.fromkeys(kept)), list(gone_for_good.values())


def _numbers(texts: Iterable[str]) -> set[str]:
    return {cited.number for text in texts for cited in find_citations(text)}


def _credited(reference: Reference, printed: str, amendments: Sequence[Amendment]) -> Reference:
    """A sentence that an amendment wrote is that amendment's, not the book's."""
    if reference.sentence in printed:
        return reference
    authors = [
        entry for entry in amendments if (entry.applied or entry.partly) and reference.number in entry.text
    ]
    return replace(reference, source=authors[-1].source) if authors else reference


class _Reader:
    """Reads the references out of one case's words."""

    def __init__(self, case: Case, catalogue: CaseCatalogue) -> None:
        self._case = case
        self._catalogue = catalogue

    def read(
        self, paragraphs: Iterable[Paragraph], source: Source, struck: Iterable[str] = ()
    ) -> Iterator[Reference]:
        """`struck` are numbers cited in error, for which no case is to be made."""
        errors = set(struck)
        lead_in = ""
        for paragraph in paragraphs:
            if paragraph.role != "item":
                lead_in = lead_in_to_exceptions(paragraph.text)
            for line in paragraph.text.split("\n"):
                for sentence, cited in _citing_sentences(line, self._citations(line, source)):
                    for mention, sense in self._senses(sentence, cited, paragraph.role in _BINDING):
                        if lead_in and paragraph.role == "item" and sense.relation == "see":
                            listed = sense_of(replace(mention, before=f"Exception: {mention.before}"))
                            yield from self._lead(f"{lead_in} … {sentence}", mention, listed, source, errors)
                        else:
                            yield from self._lead(sentence, mention, sense, source, errors)

    def _citations(self, line: str, source: Source) -> list[Citation]:
        found = find_citations(line, self._catalogue.scheme)
        titles = [
            Citation(named["title"], *named.span("title"), named=True)
            for named in _TITLED.finditer(line)
            if not any(character.isdigit() for character in line[named.end() - 1 : named.end() + 12])
            and self._catalogue.called(named["title"], source)
        ]
        return sorted(found + titles, key=lambda cited: cited.start) if titles else found

    def _senses(self, sentence: str, cited: list[Citation], binding: bool) -> Iterator[tuple[Mention, Sense]]:
        found = mentions(sentence, cited)
        lowered = sentence.lower()
        if not (_CUE.search(lowered) if binding else "exception" in lowered):
            yield from ((mention, Sense()) for mention in found)
            return
        ranked: dict[Mention, Sense] = {}
        for winner, loser in rankings(sentence, found):
            ranked[winner] = Sense("yields" if self._is_itself(loser) else "see")
            ranked[loser] = Sense("overrides" if self._is_itself(winner) else "see")
        yield from ((mention, ranked.get(mention) or sense_of(mention)) for mention in found)

    def _is_itself(self, mention: Mention) -> bool:
        return any(
            loose_key(cited.number) == loose_key(self._case.number or "") for cited in mention.citations
        )

    def _lead(
        self, sentence: str, mention: Mention, sense: Sense, source: Source, errors: set[str]
    ) -> Iterator[Reference]:
        book = _OTHER_BOOK.search(mention.before[-60:])
        elsewhere = bool(book) and bool(book and book["standard"]) == self._catalogue.is_exclusive(source)
        if len(sentence) > _LONGEST_SENTENCE:
            first = mention.citations[0]
            sentence = sentence[
                max(first.start - _LONGEST_SENTENCE // 2, 0) : first.end + _LONGEST_SENTENCE // 2
            ]
        previous: Case | None = None
        for cited in mention.citations:
            target = self._target(cited.number, source, elsewhere)
            if target is None:
                if not self._is_citation(cited.number, mention, source):
                    continue
                if cited.number not in errors and (elsewhere or not self._catalogue.covers(cited.number)):
                    target = self._catalogue.add_unprinted(cited.number, source)
            spanned = (
                self._catalogue.between(previous, target)
                if cited.closes_range and previous and target
                else []
            )
            for case in spanned if len(spanned) <= _LONGEST_RANGE else ():
                if case.number and case.id != self._case.id:
                    yield Reference(
                        self._case.id, case.number, case.id, self._borne_out(sense, case), sentence, source
                    )
            if target is None or target.id != self._case.id:
                relation = self._borne_out(sense, target)
                yield Reference(
                    self._case.id, cited.number, target.id if target else None, relation, sentence, source
                )
            previous = target

    def _target(self, number: str, source: Source, elsewhere: bool) -> Case | None:
        catalogue = self._catalogue
        found = catalogue.find(number, source, elsewhere) or catalogue.holder(number, source)
        if not found and elsewhere and not catalogue.is_exclusive(source):
            return catalogue.find(number, source)  # one booklet may hold the standard rules and the exclusive
        return found or (None if any(map(str.isdigit, number)) else catalogue.called(number, source))

    def _is_citation(self, number: str, mention: Mention, source: Source) -> bool:
        """Whether a number that leads nowhere names a case at all, and is no figure such as 35.1."""
        if "." not in number and "(" not in number:
            return not self._catalogue.has_book and bool(_CHAPTER.search(mention.before[-12:]))
        in_an_amendment = source != self._case.source or self._case.printed is None
        if number.count(".") > 1 or in_an_amendment:
            return True
        if number.startswith("0"):
            return False
        bracketed = mention.before.endswith(("(", "[")) and mention.after.startswith((")", "]"))
        return bracketed or bool(_INTRODUCED.search(mention.before[-24:]))

    def _borne_out(self, sense: Sense, target: Case | None) -> Relation:
        if not sense.claim or target is None or target.printed is None:
            return sense.relation
        claim = topic(sense.claim)
        held = self._catalogue.topic_of(target)
        if topic(sense.licence) & held:
            return "see"
        return sense.relation if len(claim & held) >= sense.share * len(claim) else "see"


def _citing_sentences(line: str, citations: list[Citation]) -> Iterator[tuple[str, list[Citation]]]:
    """Each sentence that cites something, with its citations placed within it."""
    if not citations:
        return
    pending = citations[::-1]
    earlier = 0
    for start, end in split_sentences(line):
        # "Exception: Cavalry never tires. See 7.2." is one thought.
        joined = _BARE_POINTER.match(line, start) and line[earlier:start].lower().lstrip("([").startswith(
            "exception"
        )
        opening = earlier if joined else start
        inside = []
        while pending and pending[-1].start < end:
            cited = pending.pop()
            inside.append(replace(cited, start=cited.start - opening, end=cited.end - opening))
        if inside:
            yield line[opening:end], inside
        earlier = start
