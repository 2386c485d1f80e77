"""A player's corrections to a sequence of play: a step renamed, moved, skipped or added.

They are kept apart from the procedure and laid over it, so a better reading of the book still reaches the
steps that were not touched. A step keeps its id, and so a saved game keeps its place.
"""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.files import write_atomically
from rules_index.library import Game, names
from rules_index.library.record import read_if_there
from rules_index.model.procedure import Procedure, Step, every_step

Change = Literal["rename", "earlier", "later", "skip", "add"]
_FILE = "sequence-corrections.json"
_LONGEST_TITLE = 120
_LONGEST_TEXT = 2000


class Correction(Struct, frozen=True, omit_defaults=True):
    change: Change
    step: str
    """The id of the step. One that is added comes after it."""
    title: str = ""
    text: str = ""


def corrections_of(game: Game) -> list[Correction]:
    path = game.folder / _FILE
    try:
        return msgspec.json.decode(read_if_there(path) or b"[]", type=list[Correction])
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise UmpireError("bad-procedure", f"{path} is damaged ({error}). Mend it, or delete it.") from None


def record(game: Game, procedure: Procedure, correction: Correction) -> None:
    """Keep a correction to the procedure as it now stands, if it can be made."""
    title = names.printable(correction.title)
    text = "\n".join(map(names.printable, correction.text.splitlines()))
    if correction.change in ("rename", "add") and not 0 < len(title) <= _LONGEST_TITLE:
        raise _refused(f"A step needs a title of 1 to {_LONGEST_TITLE} characters.")
    if len(text) > _LONGEST_TEXT:
        raise _refused(f"A step's text may have {_LONGEST_TEXT:,} characters at most.")
    correction = replace(correction, title=title, text=text)
    _applied(procedure, correction)
    with game.home.changing():
        _write(game, [*corrections_of(game), correction])


def take_back(game: Game, every: bool = False) -> bool:
    """Forget the last correction, or all of them. False if there was none."""
    with game.home.changing():
        made = corrections_of(game)
        if made:
            _write(game, [] if every else made[:-1])
    return bool(made)


def corrected(procedure: Procedure, corrections: Sequence[Correction]) -> tuple[Procedure, int]:
    """The procedure, and how many corrections no longer fit it."""
    lost = 0
    for correction in corrections:
        try:
            procedure = _applied(procedure, correction)
        except UmpireError:
            lost += 1
    return procedure, lost


def _write(game: Game, corrections: list[Correction]) -> None:
    write_atomically(game.folder / _FILE, msgspec.json.format(msgspec.json.encode(corrections)) + b"\n")


def _applied(procedure: Procedure, correction: Correction) -> Procedure:
    if correction.step not in procedure.by_id:
        raise UmpireError("unknown-step", f"No step has the id “{correction.step[:80]}”.", "list-steps")
    changed = replace(
        procedure,
        steps=_among(procedure.steps, correction),
        procedures=_among(procedure.procedures, correction),
    )
    if not changed.steps:
        raise _refused("That is the turn's only step.")
    return changed


def _among(steps: tuple[Step, ...], correction: Correction) -> tuple[Step, ...]:
    at = next((at for at, step in enumerate(steps) if step.id == correction.step), None)
    if at is None:
        return tuple(replace(step, steps=_among(step.steps, correction)) for step in steps)
    step, others = steps[at], [*steps[:at], *steps[at + 1 :]]
    if correction.change == "skip":
        if any(each.exit or each.sets for each in every_step([step])) and not step.loops and "/" in step.id:
            raise _refused(f"{step.title} helps to end a loop or keep a count, so it cannot be skipped.")
        return tuple(others)
    if correction.change == "rename":
        return (*steps[:at], replace(step, title=correction.title), *steps[at + 1 :])
    if correction.change == "add":
        taken = {each.id for each in steps}
        base = "/".join([*step.id.split("/")[:-1], "-".join(names.words(correction.title))[:48] or "step"])
        id_ = next(
            each for each in (base, *(f"{base}~{n}" for n in range(2, len(steps) + 3))) if each not in taken
        )
        return (*steps[: at + 1], Step(correction.title, id_, correction.text), *steps[at + 1 :])
    place = at + (1 if correction.change == "later" else -1)
    if not 0 <= place < len(steps):
        raise _refused(f"{step.title} is already the {'first' if place < 0 else 'last'} of its steps.")
    return (*others[:place], step, *others[place:])


def _refused(message: str) -> UmpireError:
    return UmpireError("bad-correction", message)
