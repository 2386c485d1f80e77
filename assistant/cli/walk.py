"""`walk`: the sequence of play, one step at a time."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, at_terminal, emit, open_game, warn
from rules_index.errors import UmpireError

if TYPE_CHECKING:
    from assistant.play.results import Position
    from assistant.play.walk import Walk
    from rules_index.library import Game

app = typer.Typer()

Words = Annotated[list[str], typer.Argument(metavar="TEXT")]
On = Annotated[list[str] | None, typer.Option("--with", metavar="RULE", help="Play with this optional rule.")]
Off = Annotated[list[str] | None, typer.Option("--without", metavar="RULE", help="Play without it.")]


@app.callback(invoke_without_command=True)
def walk(context: typer.Context, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Walk through the sequence of play, with reminders, in a saved game."""
    if context.invoked_subcommand is None:
        status(game, as_json)


@app.command()
def outline(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Show a whole turn, and where the saved game stands in it."""
    from assistant.cli.draw import walk as draw
    from assistant.play.outline import outline_of
    from assistant.play.walk import Walk

    opened = open_game(game)
    try:
        current = Walk.open(opened)
    except UmpireError as error:
        if error.code == "bad-procedure":
            raise
        warn(error.message)
        current = None
    emit(current.outline() if current else outline_of(opened), as_json, draw.outline)


@app.command()
def start(
    name: Annotated[str | None, typer.Argument(help="What to call the saved game.")] = None,
    on: On = None,
    off: Off = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Begin a new saved game at turn 1. Earlier ones are kept."""
    from assistant.cli.draw import walk as draw
    from assistant.play.walk import Walk, optional_rules

    opened = open_game(game)
    switches = _switches(opened, on, off)
    asking = not switches and not as_json and at_terminal()
    if asking:
        switches = _offer(opened)
    started = Walk.start(opened, name, switches)
    if not as_json and not asking:
        draw.rules(optional_rules(opened, started.switches), offer=True)
    _show(started, started.position(), as_json)


@app.command()
def status(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Show where the game stands."""
    current = _current(game)
    _show(current, current.position(), as_json)


@app.command("next")
def next_(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Go on to the next step."""
    current = _current(game)
    _show(current, current.next(), as_json)


@app.command()
def back(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Go back a step, keeping the weather and the date as set."""
    current = _current(game)
    _show(current, current.back(), as_json)


@app.command()
def choose(words: Words, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take a choice, or a duty on a checklist, by its words or its number."""
    current = _current(game)
    _show(current, current.choose(" ".join(words)), as_json)


@app.command("set")
def set_(
    pairs: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set turn=9, date=1942-10, weather=rain, side, or a value of the game's own."""
    if not all("=" in pair for pair in pairs):
        raise typer.BadParameter("write each as KEY=VALUE, such as weather=rain.")
    current = _current(game)
    _show(current, current.set({pair.partition("=")[0]: pair.partition("=")[2] for pair in pairs}), as_json)


@app.command()
def jump(
    words: Annotated[list[str] | None, typer.Argument(metavar="[STEP]")] = None,
    turn: Annotated[int | None, typer.Option(help="Go to this turn.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Go straight to a step or a turn."""
    if not words and turn is None:
        raise typer.BadParameter("name a step, or give --turn.")
    current = _current(game)
    _show(current, current.jump(" ".join(words) if words else None, turn), as_json)


@app.command()
def enter(words: Words, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Go through a sub-procedure now, and then come back here."""
    current = _current(game)
    _show(current, current.enter(" ".join(words)), as_json)


@app.command()
def leave(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Leave the present loop or sub-procedure."""
    current = _current(game)
    _show(current, current.leave(), as_json)


@app.command()
def undo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take back the last move, choice or setting."""
    current = _current(game)
    _show(current, current.undo(), as_json)


@app.command()
def redo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Do again what was taken back."""
    current = _current(game)
    _show(current, current.redo(), as_json)


@app.command()
def reminders(
    restore: Annotated[bool, typer.Option("--restore", help="Bring back those dismissed.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List every reminder for this step."""
    from assistant.cli.draw import walk as draw

    current = _current(game)
    if restore:
        current.restore_reminders()
    emit(current.reminders(), as_json, lambda found: draw.all_reminders(found, current.rulebook))


@app.command()
def dismiss(
    reminder: Annotated[str, typer.Argument(help="Its number on the screen, or its id.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Stop showing a reminder in this saved game."""
    current = _current(game)
    _show(current, current.dismiss(reminder), as_json)


@app.command()
def pin(
    words: Words,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="Show it at every step.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Pin a reminder of your own to this step."""
    current = _current(game)
    _show(current, current.pin(" ".join(words), everywhere), as_json)


@app.command()
def note(words: Words, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Write a line in the log."""
    current = _current(game)
    emit(current.note(" ".join(words)), as_json, lambda _: print("Noted in the log."))


@app.command()
def log(
    since: Annotated[int, typer.Option(metavar="TURN", help="Leave out the turns before this.")] = 1,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it to a new file.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the steps, choices, rolls and notes so far, to send to an opponent."""
    from assistant.cli.screen import text
    from rules_index.files import write_atomically

    current = _current(game)
    if output:
        if output.exists():
            raise UmpireError(
                "file-exists", f"{output} is there already, and was left alone. Name a new file."
            )
        write_atomically(output, current.log_text(since).encode())
    said = f"Wrote {output}.\n" if output else current.log_text(since)
    entries = [entry for entry in current.log() if entry.turn >= since]
    emit(entries, as_json, lambda _: print(text(said).plain, end=""))


@app.command()
def rules(on: On = None, off: Off = None, game: GameOption = None, as_json: JsonOption = False) -> None:
    """List or change the optional rules of this saved game."""
    from assistant.cli.draw import walk as draw
    from assistant.play.walk import optional_rules

    current = _current(game)
    for layer, wanted in _switches(current.game, on, off).items():
        for notice in current.switch(layer, wanted).notices:
            warn(notice)
    emit(optional_rules(current.game, current.switches), as_json, draw.rules)


@app.command()
def saves(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List the saved games."""
    from assistant.cli.draw import walk as draw
    from assistant.play.saves import list_saves

    emit(list_saves(open_game(game)), as_json, draw.saves)


@app.command()
def resume(words: Words, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Make another saved game the current one."""
    current = _current(game, " ".join(words))
    _show(current, current.position(), as_json)


@app.command()
def edit(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Edit the game's procedure, starting from the present one or a template."""
    from assistant.cli import editor
    from assistant.cli.screen import say
    from assistant.play.outline import outline_of
    from assistant.play.procedure.own import write_own

    opened = open_game(game)
    path = write_own(opened)
    if not as_json and at_terminal() and editor.edit(path):
        outline_of(opened)
        say("The procedure is sound, and in use.")
    else:
        advice = "Edit this file, then check it with `umpire walk outline`:"
        emit({"path": str(path)}, as_json, lambda _: print(advice, path, sep="\n"))


def _current(game: str | None, name: str | None = None) -> "Walk":
    from assistant.play.walk import Walk

    opened = open_game(game)
    if current := Walk.open(opened, name):
        return current
    raise UmpireError("no-save", f"{opened.title} has no saved game yet. Begin one with `umpire walk start`.")


def _show(current: "Walk", position: "Position", as_json: bool) -> None:
    from assistant.cli.draw import walk as draw

    emit(position, as_json, lambda found: draw.position(found, current.rulebook))


def _switches(game: "Game", on: list[str] | None, off: list[str] | None) -> dict[str, bool]:
    if not on and not off:
        return {}
    from rules_index.compile.layers import find_layer

    wanted = [(name, True) for name in on or ()] + [(name, False) for name in off or ()]
    return {find_layer(game.rulebook(), name).id: in_play for name, in_play in wanted}


def _offer(game: "Game") -> dict[str, bool]:
    """One question for all the optional rules: a book may have thirty."""
    from assistant.cli.draw import walk as draw
    from assistant.play.walk import optional_rules

    if not (layers := optional_rules(game)):
        return {}
    draw.rules(layers)
    in_play = {layer.id: layer.in_play for layer in layers}
    while True:
        typed = typer.prompt("Ids to switch, or Enter to play with these", "", show_default=False, err=True)
        try:
            named = _switches(game, typed.replace(",", " ").split(), None)
            return {id_: not in_play.get(id_, True) for id_ in named}
        except UmpireError as error:
            warn(error.message)
