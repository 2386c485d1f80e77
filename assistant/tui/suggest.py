"""What to offer the player: completions for the line being typed, and first things to try."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.answer.lookup import complete
from assistant.answer.results import Verdict
from rules_index.model.rulebook import Case, Rulebook

MOST_SUGGESTIONS = 6
_LONGEST_COMPLETED = 200
_WORDS_IN_A_TRY = range(4, 17)


@dataclass(frozen=True)
class Suggestion:
    line: str
    """The input line with this filled in."""
    case: Case | None = None
    term: str = ""
    meaning: str = ""
    opens: bool = False
    """Whether choosing it opens the case, rather than going on with the line."""


def completions(rulebook: Rulebook, typed: str) -> list[Suggestion]:
    """Cases that the whole line begins; then case numbers and terms that its last word begins."""
    if not typed.strip() or len(typed) > _LONGEST_COMPLETED:
        return []
    before, space, word = typed.rpartition(" ")
    numbered = any(letter.isdigit() for letter in word[:2])
    whole = [] if space and numbered and before != "case" else complete(rulebook, typed, MOST_SUGGESTIONS)
    found = [
        Suggestion(case.number if numbered and case.number else case.title, case, opens=True)
        for case in whole
    ]
    if not found and numbered and ("." in word or before.endswith((" vs", " against"))):
        found += [Suggestion(f"{before} {case.number}", case) for case in complete(rulebook, word)]
    terms = {term.term: term for term in rulebook.terms if term.term.casefold().startswith(word.casefold())}
    for term in terms.values() if len(word) > (2 if space else 1) else ():
        found.append(Suggestion(before + space + term.term, term=term.term, meaning=term.meaning))
    return found[:MOST_SUGGESTIONS]


def things_to_try(rulebook: Rulebook, conflicts: list[Verdict]) -> Iterator[tuple[str, str]]:
    """Lines that this game can answer, each with what it shows."""
    asked = (r.question for r in rulebook.rulings if r.in_play and not r.follows and r.question.endswith("?"))
    written = [case for case in rulebook.cases if case.in_play and case.text]
    titled = [case for case in written if 0 < len(case.title.split()) <= 3 and case.source.kind != "errata"]
    if question := next((each for each in asked if len(each.split()) in _WORDS_IN_A_TRY), None):
        yield question, "Ask in your own words"
    elif titled:
        topic = max(
            titled[: max(len(titled) // 2, 4)],
            key=lambda case: 0 if " | " in (case.text or "") else len(case.text or ""),
        )
        yield f"What are the rules for {topic.title.lower().rstrip('.:')}?", "Ask in your own words"
    if term := next((term for term in rulebook.terms if term.abbreviation), None):
        yield f"What is {term.term}?", "Ask about a term"
    numbered = [case for case in rulebook.cases if case.number]
    if amended := [case for case in numbered if case.amendments]:
        yield max(amended, key=lambda case: len(case.amendments)).number or "", "See a case's errata"
    elif case := next((case for case in written if case.number), None) or next(iter(titled[1:]), None):
        yield case.number or case.title, "Look up a case"
    for verdict in conflicts:
        first, second = (side.case for side in verdict.sides[:2])
        if first and second and first != second:
            yield f"{first} vs {second}", "Settle a conflict"
            break
