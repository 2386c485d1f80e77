"""`page` and `numbering`."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_session
from assistant.cli.screen import say


def page(
    case: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CASE]", help="A case's number, id or title, or a chart's title."),
    ] = None,
    number: Annotated[
        int | None,
        typer.Option("--page", metavar="N", help="A whole page, counted from the first in the file."),
    ] = None,
    document: Annotated[
        str | None,
        typer.Option(
            "--document", metavar="DOCUMENT", help="With --page: which document. Default: the rulebook."
        ),
    ] = None,
    quote: Annotated[
        str, typer.Option("--quote", metavar="WORDS", help="Words of the case to highlight.")
    ] = "",
    crop: Annotated[bool, typer.Option("--crop", help="Only the region of the case or chart.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE.png", help="Default: GAME-page-N.png, in this folder."),
    ] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the printed page of a case as a picture, with the case highlighted."""
    if not case and number is None:
        raise typer.BadParameter("Name a case, or a page with --page.")
    if case and document:
        raise typer.BadParameter("--document goes with --page alone; a case knows its document.")
    if not case and (quote or crop):
        raise typer.BadParameter("--quote and --crop need a case.")
    if output and output.suffix.lower() != ".png":
        raise typer.BadParameter("The picture is a PNG, so --output must end in .png.")
    originals = open_session(game).originals
    picture = (
        originals.named(" ".join(case), quote, crop, number)
        if case
        else originals.whole(number or 0, document)
    )
    written = originals.write(picture, output)
    said = " ".join([f"Wrote page {written.page} of {written.document} to {written.file}.", *written.remarks])
    emit(written, as_json, lambda _: say(said))


def numbering(
    example: Annotated[
        list[str] | None,
        typer.Argument(metavar="[EXAMPLE]", help="One case's number as printed, such as r203."),
    ] = None,
    document: Annotated[
        str | None, typer.Option("--document", metavar="DOCUMENT", help="Default: the rulebook added last.")
    ] = None,
    infer: Annotated[
        bool, typer.Option("--infer", help="Forget your example, and let Umpire work out the numbering.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give an example of a case number, if Umpire did not find the book's cases."""
    from assistant import wording

    if example and infer:
        raise typer.BadParameter("Give an example or --infer, not both.")
    found = open_session(game).originals.numbering(
        " ".join(example) if example else "" if infer else None, document
    )
    emit(found, as_json, lambda _: say(wording.numbering(found)))
