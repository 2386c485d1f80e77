"""What looks like a mistake in a game's documents."""

from collections.abc import Sequence

from rules_index.model.document import Document
from rules_index.model.rulebook import Finding, Rulebook


def check(rulebook: Rulebook, documents: Sequence[Document]) -> list[Finding]:
    return [
        Finding(
            "unknown-reference",
            r.origin,
            f"{r.origin} cites {r.number}, which is not in the library.",
            r.source,
        )
        for r in rulebook.references
        if r.target is None
    ]
