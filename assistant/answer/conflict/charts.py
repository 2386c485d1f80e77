"""A document's own word that the rules beat a chart, or a chart the rules."""

import re

from assistant.answer.conflict.sides import Decision, Pair, names, side_of
from assistant.answer.results import Evidence, Side, Verdict
from rules_index.compile.layers import is_exclusive
from rules_index.compile.preferences import CHART
from rules_index.compile.words import slug, title_key, topic
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.ruling import Preference
from rules_index.parse.citations import find_citations

_BOOK = re.compile(
    r"\b(?:(?P<exclusive>exclusive|game.specific|scenario|special)|standard|series|basic|core)\b", re.I
)
_TABULAR = re.compile(r"\b(?:chart|table)s?\b", re.I)
_GENERIC = topic(
    "chart charts table tables player aid aids card cards sheet map text information printed game"
)


def by_statement(rulebook: Rulebook, pair: Pair) -> Decision | None:
    # Two cases of one book, neither of them a chart: no such statement can tell them apart.
    if pair[0].source.document == pair[1].source.document and not any(_is_chart(case) for case in pair):
        return None
    for statement in rulebook.preferences:
        right, wrong = statement.right, statement.wrong
        fits = [
            winner
            for winner in (0, 1)
            if _means(rulebook, statement, right, pair[winner])
            and _means(rulebook, statement, wrong, pair[1 - winner])
        ]
        if len(fits) == 1:
            winner, called = fits[0], names(pair)
            summary = f"{called[winner]} prevails over {called[1 - winner]}: {_summary(statement)}"
            return Decision("precedence", winner, summary, (_evidence(rulebook, statement),))
    return None


def statement_verdict(rulebook: Rulebook, statement: Preference) -> Verdict:
    sides = (_side(rulebook, statement, words) for words in (statement.right, statement.wrong))
    return Decision("precedence", 0, _summary(statement), (_evidence(rulebook, statement),)).between(*sides)


def _evidence(rulebook: Rulebook, statement: Preference) -> Evidence:
    number = rulebook.by_id[statement.case].number if statement.case else None
    return Evidence(statement.quote, number, statement.source, statement.question)


def _summary(statement: Preference) -> str:
    sides = (statement.right, statement.wrong)
    right, wrong = (words if words[0].isdigit() else f"the {words}" for words in sides)
    return f"The documents say to go by {right}, and not by {wrong}."


def _is_chart(case: Case) -> bool:
    return case.source.kind == "aid" or bool(CHART.search(case.title))


def _is_rules(words: str) -> bool:
    return bool(re.search(r"\b(?:rules?|rulebook|case|section)\b", words, re.I) or find_citations(words))


def _cited(rulebook: Rulebook, words: str) -> list[Case]:
    return [case for cited in find_citations(words) for case in rulebook.numbered(cited.number)]


def _means(rulebook: Rulebook, statement: Preference, words: str, case: Case) -> bool:
    """Whether the words for one side of a statement take in this case."""
    line = [*rulebook.parents(case), case]
    if find_citations(words):
        return any(cited in line for cited in _cited(rulebook, words))
    if not _is_rules(words):
        wanted = topic(words) - _GENERIC
        if wanted:
            return _is_chart(case) and any(wanted <= topic(each.title) for each in line)
        # A case on cards or counters is a rule about them, and no chart.
        tabular = case.source.kind == "aid" or _TABULAR.search(case.title)
        return bool(tabular) and statement.general and "card" not in words.lower()
    if book := _BOOK.search(words):
        layer = next(layer for layer in rulebook.layers if layer.id == case.source.document)
        return case.printed is not None and is_exclusive(layer) == bool(book["exclusive"])
    return not _is_chart(case) and (statement.general or any(each.id == statement.case for each in line))


def _side(rulebook: Rulebook, statement: Preference, words: str) -> Side:
    found = _cited(rulebook, words)
    if not found and _is_rules(words) and statement.case and not statement.general:
        found = [rulebook.by_id[statement.case]]
    if not found and not _is_rules(words) and " " in words:
        found = [case for case in rulebook.cases if case.title and title_key(case.title) == title_key(words)]
    if found:
        return side_of(found[0])
    return Side(slug(words, most=8), None, words[0].upper() + words[1:], None, statement.source)
