"""Two rulings that answer one question differently. Where the dates tell, the later reverses the earlier."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from msgspec import Struct
from msgspec.structs import replace

from rules_index.compile.questions import ask_the_same, telling_words, without_citations
from rules_index.compile.words import NEGATION, figures, overlap, stem, topic
from rules_index.model.ruling import Ruling
from rules_index.model.source import is_later
from rules_index.parse.dates import first_date
from rules_index.parse.sentences import sentences

_ALIKE = 0.7
"""The share of their words at which two questions may be one, though they are not certain to be."""
_ON_THE_MATTER = 0.4
_FEWEST_WORDS = 3
"""A shorter question, such as "May it retreat?", is known only by what it is filed under."""
# "No." and "No, never", but not "No unit may".
_ALONE = r"(?:\W*$|\s?[.,!;:–—-])"
_YES = re.compile(
    r"(?:yes|yep|correct|right|true|always|certainly|sure|of course(?! not)|absolutely(?! not))"
    rf"{_ALONE}"
    r"|yes\b|(?:it|they|you|he|she) (?:can|may|do|does|is|are|must)\W*$",
    re.IGNORECASE,
)
_NO = re.compile(
    r"(?:no|nope|never|incorrect|wrong|false|not at all|(?:certainly|absolutely|of course) not)"
    rf"{_ALONE}"
    r"|(?:it|they|you|he|she) (?:cannot|\w+ not|\w+n['’]t)\W*$",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(r"\b(?:unless|except|only|if|but|provided)\b", re.IGNORECASE)
# "This reverses my earlier ruling."
_RETRACTS = re.compile(
    r"\b(?:revers|overturn|overrul|super[sc]ed|retract|contrary to|correct(?:s|ing)\b)\w*"
    r"(?: \S+){0,3} (?:ruling|answer|reply)",
    re.IGNORECASE,
)


class _Question(Struct, frozen=True):
    ruling: Ruling
    words: tuple[str, ...]
    """Those that carry its meaning, in their order."""
    matter: frozenset[str]
    """The same, as a set."""
    retracts: bool
    """Whether its answer says that it reverses a ruling."""


def find_reversals(
    rulings: Sequence[Ruling], ordered: Sequence[str]
) -> tuple[list[Ruling], list[tuple[str, str]]]:
    """The rulings, the reversed ones marked so; and the ids of each pair that disagrees, the leader first.

    `ordered` are the layers whose precedence the player has set, which goes before any date.
    """
    reversed_by: dict[str, Ruling] = {}
    disputes: list[tuple[str, str]] = []
    for first, second in _candidates(rulings):
        if _leads(second.ruling, first.ruling, ordered):
            first, second = second, first
        later, earlier = first.ruling, second.ruling
        retracts = _retracts(later, earlier)
        if not retracts and not (_on_one_matter(first, second) and _disagree(later.answer, earlier.answer)):
            continue
        disputes.append((later.id, earlier.id))
        certain = retracts or _is_same_question(first, second)
        known = reversed_by.get(earlier.id)
        if certain and _leads(later, earlier, ordered) and (not known or _leads(later, known, ordered)):
            reversed_by[earlier.id] = later
    # Whoever looks up the earlier ruling's case must find the later one there.
    inherited: dict[str, list[str]] = defaultdict(list)
    for ruling in rulings:
        if ruling.id in reversed_by:
            inherited[reversed_by[ruling.id].id] += ruling.cases
    marked = [
        replace(
            ruling,
            cases=tuple(dict.fromkeys((*ruling.cases, *inherited[ruling.id]))),
            reversed_by=reversed_by[ruling.id].id if ruling.id in reversed_by else None,
        )
        for ruling in rulings
    ]
    return marked, disputes


def _candidates(rulings: Sequence[Ruling]) -> Iterator[tuple[_Question, _Question]]:
    """Pairs of like questions from different documents or dates. One sitting does not reverse itself."""
    sittings: dict[tuple[str, str | None], list[_Question]] = defaultdict(list)
    for ruling in rulings:
        if ruling.in_play and not ruling.follows and (words := telling_words(ruling.question)):
            retracts = bool(_RETRACTS.search(ruling.answer))
            sittings[ruling.source.document, ruling.source.date].append(
                _Question(ruling, words, frozenset(words), retracts)
            )
    for ours, theirs in combinations(sittings.values(), 2):
        yield from (pair for pair in product(ours, theirs) if _are_alike(*pair))


def _are_alike(first: _Question, second: _Question) -> bool:
    if len(first.matter & second.matter) >= _ALIKE * len(first.matter | second.matter):
        return True
    # An answer that says it reverses another needs less to show which.
    if not (first.retracts or second.retracts) or set(first.ruling.cases).isdisjoint(second.ruling.cases):
        return False
    return overlap(first.matter, second.matter) >= _ON_THE_MATTER


def _on_one_matter(first: _Question, second: _Question) -> bool:
    """Whether nothing shows them to be about different rules, or about different things."""
    ours, theirs = first.ruling, second.ruling
    if first.matter - second.matter and second.matter - first.matter:
        return False
    if ours.cases and theirs.cases:
        return not set(ours.cases).isdisjoint(theirs.cases) or len(first.words) > _FEWEST_WORDS
    if ours.heading and theirs.heading and topic(ours.heading) == topic(theirs.heading):
        return True
    return len(first.words) >= _FEWEST_WORDS + bool(ours.heading and theirs.heading)


def _retracts(later: Ruling, earlier: Ruling) -> bool:
    """Whether the later says that it reverses a ruling, and gives no other date for that than this one's."""
    said = _RETRACTS.search(later.answer)
    if not said or not is_later(later.source.date, earlier.source.date):
        return False
    if named := first_date(later.answer[said.end() : said.end() + 40]):
        return not is_later(named[0], earlier.source.date) and not is_later(earlier.source.date, named[0])
    return _verdict(later.answer) is None or _verdict(later.answer) != _verdict(earlier.answer)


def _is_same_question(first: _Question, second: _Question) -> bool:
    ours, theirs = first.ruling, second.ruling
    filed_apart = ours.cases and theirs.cases and set(ours.cases).isdisjoint(theirs.cases)
    return ask_the_same(first.words, second.words) and not filed_apart


def _leads(first: Ruling, second: Ruling, ordered: Sequence[str]) -> bool:
    ours, theirs = first.source.document, second.source.document
    if ours != theirs and ours in ordered and theirs in ordered:
        return ordered.index(ours) < ordered.index(theirs)
    return is_later(first.source.date, second.source.date)


def _disagree(first: str, second: str) -> bool:
    """Whether two answers open with a yes and a no, with other figures, or with a claim and its denial."""
    ours, theirs = (without_citations([*sentences(answer), ""][0]) for answer in (first, second))
    verdicts = {_verdict(ours), _verdict(theirs)}
    if verdicts == {True, False}:
        # "Yes, but only with a leader" is "No, unless it has a leader".
        return not (_QUALIFIED.search(ours) and _QUALIFIED.search(theirs))
    if figures(ours) and figures(theirs):
        return bool(figures(ours) - figures(theirs) and figures(theirs) - figures(ours))
    denials = {bool(NEGATION.search(ours)), bool(NEGATION.search(theirs))}
    return (
        verdicts == {None}
        and len(denials) == 2
        and topic(ours) - {stem("cannot")} == topic(theirs) - {stem("cannot")}
    )


def _verdict(sentence: str) -> bool | None:
    return True if _YES.match(sentence) else False if _NO.match(sentence) else None
