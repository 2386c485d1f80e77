"""Phrases that the findings share."""

from collections.abc import Sequence

from rules_index.model.document import Section
from rules_index.model.rulebook import Case

_LISTED = 6


def called(case: Case | Section) -> str:
    return case.number or f"“{case.title or case.id}”"


def listed(items: Sequence[str]) -> str:
    """ "a, b and c", cut short where the list is long."""
    if len(items) > _LISTED + 1:
        items = [*items[:_LISTED], f"{len(items) - _LISTED} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
