"""`walk`: the sequence of play, one step at a time."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, at_terminal, emit, emit_view, open_session, warn
from assistant.cli.screen import say, table, text
from rules_index.errors import UmpireError

if TYPE_CHECKING:
    from assistant.play.corrections import Change
    from assistant.play.results import Outline, Position
    from assistant.session import GameSession
    from assistant.session.results import MoveKind
    from rules_index.model.rulebook import Layer

app = typer.Typer()

Words = Annotated[list[str], typer.Argument(metavar="TEXT")]
Name = Annotated[list[str], typer.Argument(metavar="NAME", help="Its name, or part of it.")]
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
    from assistant.views.walk import outline_view

    session = open_session(game)
    try:
        found = session.play.outline()
    except UmpireError as error:
        if error.code == "bad-procedure":
            raise
        warn(error.notice)
        found = session.play.outline(in_save=False)
    emit_view(session, found, as_json, lambda _, found: outline_view(found))


@app.command()
def start(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="What to call the saved game.")] = None,
    on: On = None,
    off: Off = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="NAME", help="Play this scenario: part of its title, or its number.")
    ] = None,
    set_up: Annotated[bool, typer.Option("--set-up", help="Begin with the set-up, as a checklist.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Begin a new saved game, at turn 1 or where its scenario starts. Earlier ones are kept."""
    session = open_session(game)
    switches, offered = _switches(session, on, off), session.play.outline(in_save=False)
    asking = not (switches or scenario or set_up or as_json) and at_terminal()
    if asking:
        scenario, switches = _offer_scenarios(offered), _offer(session)
        set_up = offered.has_set_up and typer.confirm("Go through the set-up?", default=True, err=True)
    position = session.play.start(name, switches, scenario, set_up)
    if not as_json and not asking and not scenario and offered.scenarios:
        say(f"No scenario was chosen. `--scenario` takes: {'; '.join(offered.scenarios)}.\n", "dim")
    if not as_json and not asking and (layers := session.play.optional_rules()):
        _draw_rules(layers)
        say("Change them for this saved game with `umpire walk rules --with ID` or `--without ID`.", "dim")
        say()
    _show(session, position, as_json)


@app.command()
def status(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Show where the game stands."""
    session = open_session(game)
    _show(session, session.play.status(), as_json)


@app.command("next")
def next_(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Go on to the next step, or start a game if none is under way."""
    _move(game, as_json, "next")


@app.command()
def back(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Go back a step, keeping the weather and the date as set."""
    _move(game, as_json, "back")


@app.command()
def choose(words: Words, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take a choice, or a step on a checklist, by its number or any of its words."""
    _move(game, as_json, "choose", " ".join(words))


@app.command("set")
def set_(
    pairs: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set turn=9, date=1942-10, weather=rain, side, or a value of the game's own."""
    if not all("=" in pair for pair in pairs):
        raise typer.BadParameter("write each as KEY=VALUE, such as weather=rain.")
    _move(game, as_json, "set", {pair.partition("=")[0]: pair.partition("=")[2] for pair in pairs})


@app.command()
def jump(
    words: Annotated[list[str] | None, typer.Argument(metavar="[STEP]", help="A step's title or id.")] = None,
    turn: Annotated[int | None, typer.Option(metavar="N", help="Go to this turn.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Go straight to a step or a turn."""
    if not words and turn is None:
        raise typer.BadParameter("name a step, or give --turn.")
    _move(game, as_json, "jump", " ".join(words) if words else None, turn)


@app.command()
def enter(words: Name, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Go through a sub-procedure, such as a battle, and then come back."""
    _move(game, as_json, "enter", " ".join(words))


@app.command()
def leave(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Leave the present loop or sub-procedure."""
    _move(game, as_json, "leave")


@app.command()
def undo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Take back the last move, choice or setting."""
    _move(game, as_json, "undo")


@app.command()
def redo(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Do again what was taken back."""
    _move(game, as_json, "redo")


@app.command()
def reminders(
    restore: Annotated[bool, typer.Option("--restore", help="Bring back those dismissed.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """List every reminder for this step."""
    from assistant.views.walk import reminders_view

    session = open_session(game)
    if restore:
        session.play.move("restore_reminders")
    emit_view(session, session.play.reminders(), as_json, reminders_view)


@app.command()
def dismiss(
    reminder: Annotated[str, typer.Argument(metavar="REMINDER", help="Its number on the screen, or its id.")],
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Stop showing a reminder in this saved game."""
    _move(game, as_json, "dismiss", reminder)


@app.command()
def pin(
    words: Words,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="Show it at every step.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Pin a reminder of your own to this step."""
    _move(game, as_json, "pin", " ".join(words), everywhere)


@app.command()
def note(words: Words, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Write a line in the log."""
    emit(open_session(game).play.move("note", " ".join(words)), as_json, lambda _: print("Noted in the log."))


@app.command()
def log(
    since: Annotated[int, typer.Option(metavar="TURN", help="Leave out the turns before this.")] = 1,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it to a new file.")] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the steps, choices, rolls and notes so far, to send to an opponent."""
    from rules_index.files import write_atomically

    play = open_session(game).play
    if output:
        if output.exists():
            raise UmpireError(
                "file-exists", f"{output} is there already, and was left alone. Name a new file."
            )
        write_atomically(output, play.log_text(since).encode())
    said = f"Wrote {output}.\n" if output else play.log_text(since)
    emit(play.log(since), as_json, lambda _: print(text(said).plain, end=""))


@app.command()
def rules(on: On = None, off: Off = None, game: GameOption = None, as_json: JsonOption = False) -> None:
    """List or change the optional rules of this saved game."""
    session = open_session(game)
    for layer, wanted in _switches(session, on, off).items():
        for notice in session.play.move("switch", layer, wanted).notices:
            warn(notice)
    emit(session.play.optional_rules(), as_json, _draw_rules)


@app.command()
def saves(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List the saved games."""
    from assistant.views.walk import saves_view

    session = open_session(game)
    emit_view(session, session.play.saves(), as_json, lambda _, found: saves_view(found))


@app.command()
def resume(words: Name, game: GameOption = None, as_json: JsonOption = False) -> None:
    """Make another saved game the current one."""
    session = open_session(game)
    _show(session, session.play.resume(" ".join(words)), as_json)


@app.command()
def edit(game: GameOption = None, as_json: JsonOption = False) -> None:
    """Edit the game's procedure, starting from the present one or a template."""
    from assistant.cli import editor

    play = open_session(game).play
    path = play.own_procedure()
    if not as_json and at_terminal() and editor.edit(path):
        play.outline(in_save=False)
        say("The procedure is sound, and in use.")
    else:
        advice = "Edit this file, then check it with `umpire walk outline`:"
        emit({"path": str(path)}, as_json, lambda _: print(advice, path, sep="\n"))


@app.command(context_settings={"ignore_unknown_options": True})
def track(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME +N|-N|=N]", help="Such as: German VP +2.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Stop keeping this track.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Raise, lower or set victory points or any other count. With nothing named, list them."""
    session, line = open_session(game), " ".join(words or ())
    if remove and not line:
        raise typer.BadParameter("name the track to remove.")
    kind: MoveKind = "remove_track" if remove else "track_line"
    position = session.play.move(kind, line) if line else session.play.status()
    rows = [[text(name), text(f"{value:g}", "bold")] for name, value in position.tracks.items()]
    emit(position, as_json, lambda _: say(table(["Track", ""], rows) if rows else "No track is kept yet."))


@app.command()
def correct(
    words: Annotated[list[str] | None, typer.Argument(metavar="[STEP]", help="A step's title or id.")] = None,
    rename: Annotated[str | None, typer.Option(metavar="TITLE", help="Give it this title.")] = None,
    earlier: Annotated[bool, typer.Option("--earlier", help="Move it before its neighbour.")] = False,
    later: Annotated[bool, typer.Option("--later", help="Move it after its neighbour.")] = False,
    skip: Annotated[bool, typer.Option("--skip", help="Leave it out of every turn.")] = False,
    add: Annotated[str | None, typer.Option(metavar="TITLE", help="Add this step after it.")] = None,
    step_text: Annotated[
        str, typer.Option("--text", metavar="TEXT", help="What to do at the step that is added.")
    ] = "",
    take_back: Annotated[bool, typer.Option("--undo", help="Take back the last correction.")] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Correct the sequence of play, without writing a procedure file."""
    from assistant.views.walk import outline_view

    given: dict[Change, object] = {
        "rename": rename,
        "earlier": earlier,
        "later": later,
        "skip": skip,
        "add": add,
    }
    changes = [change for change, said in given.items() if said not in (None, False)]
    if len(changes) + take_back != 1 or bool(words) == take_back:
        raise typer.BadParameter("name a step and one change to it, or give --undo alone.")
    session = open_session(game)
    if take_back:
        found = session.play.take_back_correction()
    else:
        found = session.play.correct(changes[0], " ".join(words or ()), rename or add or "", step_text)
    emit_view(session, found, as_json, lambda _, found: outline_view(found))


def _move(game: str | None, as_json: bool, kind: "MoveKind", *arguments: object) -> None:
    session = open_session(game)
    _show(session, session.play.move(kind, *arguments), as_json)


def _show(session: "GameSession", position: "Position", as_json: bool) -> None:
    from assistant.views.walk import position_view

    emit_view(session, position, as_json, position_view)
    if not as_json:
        then = "choose NUMBER, or a word of the choice" if position.choices else "next"
        say(f"\nThen: umpire walk {then}", "dim")


def _switches(session: "GameSession", on: list[str] | None, off: list[str] | None) -> dict[str, bool]:
    wanted = [(name, True) for name in on or ()] + [(name, False) for name in off or ()]
    return {session.rules.layer(name).id: in_play for name, in_play in wanted}


def _draw_rules(layers: "list[Layer]") -> None:
    rows = [
        [text("on", "green") if each.in_play else text("off", "dim"), text(each.id), text(each.title)]
        for each in layers
    ]
    say(table(["", "Id", "Optional rule"], rows) if rows else "This game's documents have no optional rules.")


def _offer_scenarios(outline: "Outline") -> str | None:
    from assistant.cli.render import print_blocks
    from assistant.views.walk import scenarios_view

    print_blocks(scenarios_view(outline))
    while outline.scenarios:
        typed = typer.prompt(
            "Which scenario? Its number, or Enter for none", "", show_default=False, err=True
        )
        if typed.strip() in ("", *(str(n + 1) for n in range(len(outline.scenarios)))):
            return str(typed.strip()) or None
        warn(f"Give a number from 1 to {len(outline.scenarios)}.")
    return None


def _offer(session: "GameSession") -> dict[str, bool]:
    """Ask which optional rules to switch, all in one question: a book may have thirty."""
    if not (layers := session.play.optional_rules(in_save=False)):
        return {}
    _draw_rules(layers)
    in_play = {layer.id: layer.in_play for layer in layers}
    while True:
        typed = typer.prompt("Ids to switch, or Enter to play with these", "", show_default=False, err=True)
        try:
            named = _switches(session, typed.replace(",", " ").split(), None)
            return {id_: not in_play.get(id_, True) for id_ in named}
        except UmpireError as error:
            warn(error.notice)
