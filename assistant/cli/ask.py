"""`ask`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, open_session, presenter_for, print_json, progress_bar
from rules_index.errors import UmpireError


def ask(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="QUESTION", help="A question, a case, or dice.", show_default=False),
    ] = None,
    after: Annotated[
        list[str] | None,
        typer.Option("--after", metavar="QUESTION", help="An earlier question that this one may follow up."),
    ] = None,
    batch: Annotated[
        str | None,
        typer.Option(
            "--batch", metavar="FILE", help='Answer each {"question": ...} line of FILE, in JSON. - is stdin.'
        ),
    ] = None,
    judge: Annotated[bool, typer.Option("--judge", help="Ask your judge in a batch too.")] = False,
    no_llm: Annotated[
        bool, typer.Option("--no-llm", help="Do not ask your judge or language model this time.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Answer a question with the deciding sentence, quoted and cited."""
    from assistant.cli.revisions import print_revised

    if (words is None) == (batch is None):
        raise typer.BadParameter("give a question, or --batch.")
    if judge and no_llm:
        raise typer.BadParameter("give --judge or --no-llm, not both.")
    if stray := [
        word for word in words or () if word.startswith("--") and word[2:].replace("-", "").isalpha()
    ]:
        raise typer.BadParameter(f"there is no option {stray[0]}.")
    session = open_session(game)
    if judge:
        session.require_judge()
    questions = None if batch is None else _read_batch(batch)
    with progress_bar() as progress:
        session.prepare(progress)
    if questions is not None:
        for question in questions:
            print_json(session.ask(question, situated=False, judged=judge))
        return
    conversation = session.conversation()
    for earlier in after or ():
        conversation.answer(earlier, situated=False)
    answer = conversation.answer(" ".join(words or ()))
    revisions = iter(()) if no_llm else conversation.revisions(answer)
    if as_json:
        print_json([answer, *revisions][-1])
    else:
        print_revised(presenter_for(session), answer, revisions)


def _read_batch(file: str) -> list[str]:
    """All the questions, so that a bad line is reported before any is answered."""
    import json

    name = "Standard input" if file == "-" else file
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        lines = content.decode(json.detect_encoding(content), errors="replace").split("\n")
    except OSError as error:
        raise UmpireError("missing-file", f"Cannot read {name}: {error.strerror}. Check the path.") from None
    questions = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                question = json.loads(line)["question"]
            except (ValueError, KeyError, TypeError, RecursionError):
                question = None
            if not isinstance(question, str):
                raise UmpireError("bad-batch", f'{name}, line {number}: write it as {{"question": "..."}}.')
            questions.append(question)
    return questions
