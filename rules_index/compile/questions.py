"""Whether two wordings ask one question."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from rules_index.compile.words import figures, topic, words_of
from rules_index.parse.citations import find_citations

# Words in which two askings of one question may differ.
_ASKING = topic(
    "allowed permitted possible able legal really actually still too ever always again true correct right "
    "please player you your we our my me am did get what how many much any one"
)
# Small words that make it another question.
_TELLING = frozenset(
    {"before", "after", "from", "into", "not", "no", "only", "all", "both", "under", "until"}
)
_SAME_ORDER = 0.7
"""How far two questions keep their words in one order. "May guns fire at horse?" is not its own converse."""


def telling_words(question: str) -> tuple[str, ...]:
    """The words that carry a question's meaning, in their order."""
    words = words_of(without_citations(question))
    return tuple(
        key for word in words for key in ({word} & _TELLING or topic(word) - _ASKING or figures(word) - {"1"})
    )


def without_citations(text: str) -> str:
    """The text without its case numbers, which would be taken for figures."""
    for cited in reversed(find_citations(text)):
        text = text[: cited.start] + text[cited.end :]
    return text


def ask_the_same(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two questions, given by their telling words, have the same ones in much the same order."""
    return set(first) == set(second) and SequenceMatcher(None, first, second).ratio() >= _SAME_ORDER
