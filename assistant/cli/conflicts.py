"""`conflict`, `conflicts` and `check`."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_game

if TYPE_CHECKING:
    from rules_index.model.rulebook import Finding


def conflict(
    words: Annotated[
        list[str], typer.Argument(metavar="CASE CASE", help="Two cases; or one, or a question in words.")
    ],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Settle an apparent conflict between two cases."""
    from assistant.answer.routes import settle_typed
    from assistant.cli.draw.verdict import draw_verdict

    rulebook = open_game(game).rulebook()
    emit(settle_typed(rulebook, words), as_json, lambda verdict: draw_verdict(verdict, rulebook))


def conflicts(
    case: Annotated[str | None, typer.Argument(metavar="[CASE]", help="Only those on this case.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the known conflicts, each with its verdict."""
    from assistant.answer.conflict import known_conflicts
    from assistant.answer.lookup import find_case
    from assistant.cli.draw.verdict import draw_verdicts

    rulebook = open_game(game).rulebook()
    found = known_conflicts(rulebook, None if case is None else find_case(rulebook, case))
    emit(list(found), as_json, lambda verdicts: draw_verdicts(verdicts, rulebook))


def check(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List what looks like a mistake in the documents."""
    from rules_index.compile.check import check as find_mistakes

    opened = open_game(game)
    emit(find_mistakes(opened.rulebook(), opened.documents()), as_json, _draw_findings)


def _draw_findings(findings: "list[Finding]") -> None:
    from assistant.cli.draw.pieces import cited
    from assistant.cli.screen import say

    if not findings:
        say("Nothing looks wrong.")
    for finding in findings:
        say(cited(finding.case, "", finding.source))
        say(finding.message, indent=2)
