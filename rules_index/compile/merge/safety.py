"""A last look at what an edit would leave: an unmerged erratum is better than a damaged rule."""

import re
from collections import Counter
from collections.abc import Sequence

from rules_index.compile.merge.refusals import UncertainError, brief
from rules_index.compile.merge.seams import Change
from rules_index.compile.words import NEGATION, figures
from rules_index.model.amendment import Edit
from rules_index.parse.errata_words import ELLIPSIS

CLAUSE = 4
"""This many words in a row say something of their own."""
_AND = r"(?:,? (?:or|and|and/or) |, |/)(?:an? |the )?"
# "the the", "may move may move", "a Barge or Barge", "Barge, Cart or Barge".
_DOUBLED = re.compile(
    rf"\b(?:(?P<run>[^\W\d]+(?: [^\W\d]+){{0,3}}) (?P=run)"
    rf"|(?P<item>[^\W\d]{{3,}})(?:{_AND}\w+){{0,2}}?{_AND}(?P=item))\b",
    re.IGNORECASE,
)


def is_weighty(words: str) -> bool:
    """Whether the words hold a figure or a "not", or make a clause."""
    return bool(figures(words) or NEGATION.search(words)) or len(words.split()) >= CLAUSE


def check_result(text: str, changes: Sequence[Change], edit: Edit) -> None:
    """Refuses changes that would double a word, or put a quotation's dots into the rule."""
    result = text
    for change in sorted(changes, key=lambda change: change.span, reverse=True):
        result = result[: change.span[0]] + change.new + result[change.span[1] :]
    for words in _doubled(result) - _doubled(text):
        if words not in edit.new.casefold():
            raise UncertainError(f"the rule would then read “{brief(words)}”", "unsafe")
    if len(ELLIPSIS.findall(result)) > len(ELLIPSIS.findall(text)):
        raise UncertainError("its dots stand for words that it does not give", "unsafe")


def _doubled(text: str) -> Counter[str]:
    return Counter(found[0].casefold() for found in _DOUBLED.finditer(text))
