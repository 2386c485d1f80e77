"""The `umpire` command: which subcommands it has, and how each way of failing ends."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from assistant.cli.common import GameOption, print_json, warn
from rules_index.errors import UmpireError

COMMANDS = {
    "ask": "ask:ask",
    "feedback": "feedback:app",
    "show": "cases:show",
    "cases": "cases:cases",
    "page": "originals:page",
    "conflict": "conflicts:conflict",
    "conflicts": "conflicts:conflicts",
    "check": "conflicts:check",
    "errata": "errata:app",
    "diff": "errata:diff",
    "walk": "walk:app",
    "roll": "roll:roll",
    "games": "games:games",
    "add": "add:add",
    "mend": "add:mend",
    "numbering": "originals:numbering",
    "remove": "games:remove",
    "removed": "games:removed",
    "layers": "layers:app",
    "house": "notes:house",
    "note": "notes:note",
    "notes": "notes:notes",
    "serve": "serve:serve",
    "export": "outside:export",
    "mcp": "outside:mcp",
    "backup": "upkeep:backup",
    "restore": "upkeep:restore",
    "doctor": "upkeep:doctor",
    "models": "upkeep:models",
    "judge": "judge:app",
}
"""Each command's module and name, in the order of `--help`. Only the one that runs is imported."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Imports make a great many objects and no garbage, so collecting as often as usual only costs time.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle, they spin on the cores that the models need
    code = run(sys.argv[1:])
    gc.freeze()  # nor is there anything to gain by collecting on the way out
    sys.exit(code)


def run(arguments: list[str]) -> int:
    """Run one command line, and give its exit code."""
    arguments = _shared_options_last(arguments)
    try:
        app = build_app(arguments[0] if arguments else None)
        code = app(arguments, prog_name="umpire", standalone_mode=False)
        sys.stdout.flush()
        return code if isinstance(code, int) else 0
    except UmpireError as error:
        return _fail(arguments, error.code, error.notice, 1)
    except typer.TyperException as error:
        return _fail(arguments, "usage", _usage(error), 2)
    except typer.Abort:
        return _fail(arguments, "cancelled", "Cancelled.", 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains on its way out
        return 1
    except OSError as error:
        return _fail(arguments, "system", f"{error.filename or 'Output'}: {error.strerror or error}.", 1)
    except Exception as error:
        if os.environ.get("UMPIRE_DEBUG"):
            raise
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
        advice = "Try `umpire doctor`; set UMPIRE_DEBUG=1 to see where it happened."
        return _fail(arguments, "internal", f"Umpire failed ({cause}). {advice}", 1)


def build_app(command: str | None = None) -> typer.Typer:
    """The app with this one command, or with all of them if that is not the name of one."""
    app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_umpire)
    for name in [command] if command in COMMANDS else COMMANDS:
        module, _, attribute = COMMANDS[name].partition(":")
        target = getattr(import_module(f"assistant.cli.{module}"), attribute)
        if isinstance(target, typer.Typer):
            app.add_typer(target, name=name)
        else:
            # A question may begin with a minus sign: "-1 for rivers?"
            app.command(name, context_settings={"ignore_unknown_options": name == "ask"})(target)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"umpire {version('wargame-umpire')}")
        raise typer.Exit


def _umpire(
    context: typer.Context,
    game: GameOption = None,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """The rules assistant that sits beside a wargame table. With no command, it opens full screen."""
    if context.invoked_subcommand is None:
        from assistant import tui
        from rules_index.library import Library

        library = Library()
        if game is not None:
            game = library.open(game).slug
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise UmpireError(
                "no-terminal", "The full screen needs a terminal. `umpire --help` lists the commands."
            )
        tui.run(library, game)


def _shared_options_last(arguments: list[str]) -> list[str]:
    """Lets `--game` and `--json` stand anywhere, also before the command that takes them."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    shared: list[str] = []
    others: list[str] = []
    for place, argument in enumerate(arguments[:end]):
        is_shared = argument in ("--json", "--game") or argument.startswith("--game=")
        is_value = place > 0 and arguments[place - 1] == "--game"
        (shared if is_shared or is_value else others).append(argument)
    return others + shared + arguments[end:]


def _usage(error: typer.TyperException) -> str:
    message = error.format_message() if hasattr(error, "format_message") else str(error)
    command = getattr(getattr(error, "ctx", None), "command_path", "umpire")
    return f"{' '.join(message.split())} See `{command} --help`."


def _fail(arguments: list[str], code: str, message: str, exit_code: int) -> int:
    from assistant.scripting import ADVICE
    from assistant.wording import plain, with_advice

    message = " ".join(plain(with_advice(message, ADVICE)).splitlines())
    warn(message)
    if "--json" in arguments:
        print_json({"error": {"code": code, "message": message}})
    return exit_code
