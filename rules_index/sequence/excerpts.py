"""Shortening a rule to the sentences that a step or a reminder shows."""

import re

from rules_index.compile.words import title_key
from rules_index.parse.sentences import sentences

_MOST_WORDS = 70
NO_RULE = re.compile(r"^(?:for (?:example|instance)|example|e\.g\.)|\bwould\b|:$", re.IGNORECASE)
"""Examples, and the lead-ins to lists."""


def excerpt(text: str, naming: str = "", most: int = _MOST_WORDS) -> str:
    """Whole sentences, from the one that names something or from the first. A cut is marked."""
    every = sentences(text)
    rules = ((at, each) for at, each in enumerate(every) if naming and not NO_RULE.match(each))
    start = next((at for at, each in rules if naming in f" {title_key(each)} "), 0)
    if len(text.split()) <= most:
        return " ".join(every)
    words: list[str] = []
    for sentence in every[start:]:
        if words and len(words) + len(sentence.split()) > most:
            return " ".join([*words, "…"])
        words += sentence.split()
    return " ".join(words if len(words) <= 2 * most else [*words[: 2 * most], "…"])
