"""What to offer the player: completions for the line being typed, and first things to try."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.answer.lookup import complete
from assistant.answer.results import Verdict
from rules_index.model.rulebook import Case, Rulebook

MOST_SUGGESTIONS = 6
_LONGEST_COMPLETED = 200
_WORDS_IN_A_TRY = range(4, 17)
_WORDS_IN_A_TOPIC = 3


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
    titles = {case.title for case in whole}
    begun = (term for term in rulebook.terms if term.term.casefold().startswith(word.casefold()))
    terms = {term.term: term for term in begun if term.term not in titles}
    for term in terms.values() if len(word) > (2 if space else 1) else ():
        found.append(Suggestion(before + space + term.term, term=term.term, meaning=term.meaning))
    return found[:MOST_SUGGESTIONS]


def things_to_try(rulebook: Rulebook, conflicts: list[Verdict]) -> Iterator[tuple[str, str]]:
    """Lines that this game can answer, each with what it shows. A much cited case is a central one."""
    written = [case for case in rulebook.cases if case.in_play and case.text]
    written.sort(key=lambda case: (-len(rulebook.cited_by(case)), -len(case.text or "")))
    if question := _a_question(rulebook, written):
        yield question, "Ask in your own words"
    if term := next((term for term in rulebook.terms if term.abbreviation), None):
        yield f"What is {term.term}?", "Ask about a term"
    if amended := [case for case in rulebook.cases if case.number and case.amendments]:
        richest = max(amended, key=lambda case: (bool(case.redline), len(case.amendments)))
        yield richest.number or "", "See a case's errata"
    elif names := [case.number for case in written if case.number] or [case.title for case in written[1:]]:
        yield names[0], "Look up a case"
    for verdict in conflicts:
        numbers = list(dict.fromkeys(side.case for side in verdict.sides if side.case))
        if len(numbers) > 1:
            yield f"{numbers[0]} vs {numbers[1]}", "Settle a conflict"
            break


def _a_question(rulebook: Rulebook, written: list[Case]) -> str | None:
    """One that a player really asked, if it is short; else one about a central case."""
    for ruling in rulebook.rulings:
        short = ruling.question.endswith("?") and len(ruling.question.split()) in _WORDS_IN_A_TRY
        if short and ruling.in_play and not ruling.follows:
            return ruling.question
    for case in (each for below in written for each in (below, *reversed(rulebook.parents(below)))):
        name = case.title.partition("(")[0].strip("0123456789.:! ")
        if (
            0 < len(name.split()) <= _WORDS_IN_A_TOPIC
            and " | " not in (case.text or "")
            and case is not rulebook.cases[0]
        ):
            return f"What are the rules for {name.title() if name.isupper() else name}?"
    return None
