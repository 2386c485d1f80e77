"""Where each entry stands in its book: whether it is a section's general rule, or no rule at all."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules_index.model.rulebook import Rulebook
from rules_index.search.entries import Entry
from rules_index.search.lines import NOT_RULES

_COMMENTARY_TITLE = re.compile(
    r"\b(?:design(?:er)?|develop(?:er|ment)|player|historical|play)(?:['’]?s['’]?)? notes?\b"
    r"|\bexamples? of play\b|\b(?:extended|comprehensive|play) example\b|\bstrategy (?:notes|guide|tips)\b"
    r"|^(?:credits|bibliography|index|(?:table of )?contents|history|historical \w+|timeline|chronology)$",
    re.IGNORECASE,
)
"""As in "Designer's Notes", "Extended Example of Play" and "Credits"."""


class Standing(Struct, frozen=True, array_like=True):
    opens: tuple[str, ...] = ()
    """The ids of the sections whose first rule it is, innermost first."""
    opened_titles: tuple[str, ...] = ()
    cited: int = 0
    """How many cases send the reader to it, or to a section that it opens."""
    commentary: bool = False


def to_standings(rulebook: Rulebook, entries: Sequence[Entry]) -> list[Standing]:
    opened: set[str] = set()
    standings = []
    for entry in entries:
        case = rulebook.by_id.get(entry.case or "") if entry.kind == "case" else None
        if case is None:
            standings.append(Standing())
            continue
        family = [case, *reversed(rulebook.parents(case))]
        states_rule = any(line.role not in NOT_RULES for line in entry.lines)
        opens = [each for each in family if states_rule and each.id not in opened]
        opened.update(each.id for each in opens)
        standings.append(
            Standing(
                tuple(each.id for each in opens),
                tuple(each.title for each in opens if each.title),
                len({reference.origin for each in opens for reference in rulebook.cited_by(each)}),
                any(_COMMENTARY_TITLE.search(title) for title in entry.titles),
            )
        )
    return standings
