"""Lines that ask for something other than a search: two cases weighed, or a case's changes."""

import re
from collections.abc import Sequence

from assistant.answer.lookup import find_case
from assistant.answer.results import Verdict
from rules_index.errors import UmpireError
from rules_index.model.number import normalise
from rules_index.model.rulebook import Rulebook

_VERSUS = re.compile(r" (?:vs?\.?|versus|against) ", re.IGNORECASE)
_JOINTS = ("v", "v.", "vs", "vs.", "versus", "against", "and")


def two_numbers(line: str) -> list[str] | None:
    """The two case numbers of "9.1 vs 11.3"."""
    sides = _VERSUS.split(line.strip(" ?"))
    return sides if len(sides) == 2 and all(map(normalise, sides)) else None


def settle_typed(rulebook: Rulebook, typed: Sequence[str]) -> Verdict:
    """The verdict on two cases, on the first known conflict of one, or on a question in words."""
    from assistant.answer.conflict import known_conflicts, settle, settle_question

    line = " ".join(typed)
    if len(typed) == 3 and typed[1].lower() in _JOINTS:
        typed = [typed[0], typed[2]]
    sides = typed if len(typed) == 2 else two_numbers(line)
    if sides:
        return settle(rulebook, *(find_case(rulebook, side) for side in sides))
    in_words = not normalise(line) and line not in rulebook.by_id
    if in_words and (verdict := settle_question(rulebook, line, assume=True)):
        return verdict
    if in_words and len(line.split()) > 3:
        raise UmpireError(
            "no-conflict-named", "That does not name two rules of this game. Give their case numbers."
        )
    case = find_case(rulebook, line)
    if known := known_conflicts(rulebook, case):
        return known[0]
    raise UmpireError(
        "no-known-conflict", f"No conflict is known on {case.label}. Name a second case to weigh it against."
    )
