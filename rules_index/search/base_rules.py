"""Whether a game's library holds its base rules, or only documents that lean on them."""

import re

from rules_index.model.rulebook import Rulebook

_SUPPLEMENT = re.compile(
    r"\b(?:exclusive|scenario|expansion|supplement\w*|play ?book|module)\b", re.IGNORECASE
)
"""In a title such as "Exclusive Rules"."""
_BASE = re.compile(r"\b(?:standard|basic|series|system|core)[ _-](?:game )?rules\b", re.IGNORECASE)


def lacks_base_rules(rulebook: Rulebook) -> bool:
    """True when the documents in play are all errata, Q&A, aids, variants or exclusive rules."""
    books = [layer for layer in rulebook.layers if layer.kind == "rules" and layer.in_play]
    if any(_BASE.search(case.title) for case in rulebook.children(None) if rulebook.children(case)):
        return not books  # the standard and the exclusive rules may share a booklet
    names = (f"{book.id} {book.title}".replace("_", " ") for book in books)
    return all(_SUPPLEMENT.search(name) and not _BASE.search(name) for name in names)
