"""A verdict, its evidence, and the two texts side by side."""

import shlex
from typing import TYPE_CHECKING

from assistant import wording
from assistant.answer.results import Side, Verdict
from assistant.cli.draw import pieces
from assistant.cli.screen import joined, say, table, text
from rules_index.model.rulebook import Rulebook

if TYPE_CHECKING:
    from rich.text import Text

_STYLES = {"no_conflict": "bold green", "prevails": "bold green", "unresolved": "bold yellow"}


def draw_verdict(verdict: Verdict, rulebook: Rulebook) -> None:
    say(wording.verdict(verdict), _STYLES[verdict.verdict])
    say(verdict.summary)
    for evidence in verdict.evidence:
        say()
        pieces.question_and_answer(evidence.question, text(evidence.quote, "bold"), indent=2)
        say(pieces.cited(evidence.case, "", evidence.source), indent=2)
    say()
    headers = [
        _name(side) + " (prevails)" * (place == verdict.winner) for place, side in enumerate(verdict.sides)
    ]
    say(table(headers, [[_column(side) for side in verdict.sides]], ruled=True))
    if verdict.verdict == "unresolved" and all(side.id in rulebook.by_id for side in verdict.sides):
        first, second = (shlex.quote(side.id) for side in verdict.sides)
        say(f'To record your own ruling: umpire house add {first} --over {second} "why"', "dim")
    sources = [side.source for side in verdict.sides] + [each.source for each in verdict.evidence]
    pieces.digest_notice(rulebook, sources)


def draw_verdicts(verdicts: list[Verdict], rulebook: Rulebook) -> None:
    """In brief, for a list."""
    if not verdicts:
        say("No conflicts are known.")
    for place, verdict in enumerate(verdicts):
        if place:
            say()
        say(joined(text(" against ".join(map(_name, verdict.sides)), "bold")))
        say(joined(text(wording.verdict(verdict), _STYLES[verdict.verdict]), ". ", verdict.summary), indent=2)
        for side in verdict.sides if len({side.case for side in verdict.sides}) == 1 else ():
            say(_column(side), indent=4)
        for evidence in verdict.evidence[:1]:
            pieces.question_and_answer(evidence.question, evidence.quote, indent=4)
            say(pieces.cited(evidence.case, "", evidence.source), indent=4)
    pieces.digest_notice(rulebook, [side.source for verdict in verdicts for side in verdict.sides])


def _name(side: Side) -> str:
    return wording.label(side.case, side.title) or side.id


def _column(side: Side) -> "Text":
    words = text("Its text is not in your library.", "italic") if side.text is None else side.text
    return joined(words, "\n", pieces.cited(None, "", side.source, side.in_play, side.scope))
