"""Victory points and other counts. They are kept among a saved game's values, so undo and back know them."""

import re

from assistant.play.state import State
from rules_index.errors import UmpireError
from rules_index.library import names
from rules_index.model.procedure import Procedure

PREFIX = "track:"
_LINE = re.compile(r"(?P<name>.+?) ?(?P<sign>[+=]|(?<= )[-−]) ?(?P<figure>-?\d{1,9}(?:\.\d{1,2})?)")
"""As in "German VP +2" and "Supply = 7"."""
_LONGEST = 40
_MOST = 24
_HIGHEST = 999_999


def tracks_of(procedure: Procedure, state: State) -> dict[str, float]:
    """The procedure's own, then the players'. One that was removed has an empty value."""
    held = {key.removeprefix(PREFIX): value for key, value in state.values.items() if key.startswith(PREFIX)}
    every = dict.fromkeys(procedure.tracks, "0") | held
    return {name: _figure(value) for name, value in every.items() if value}


def track_named(tracks: dict[str, float], typed: str, new: bool) -> str:
    """The track that is meant. With `new`, a name that is none of them names a new one."""
    name = names.printable(typed)
    known = {each: [each] for each in tracks}
    whole = [each for each in tracks if set(names.words(name)) <= set(names.words(each))]
    exact = [each for each in tracks if names.key(each) == names.key(name)]
    found = exact or (whole if new else names.matching(name, known)) if names.key(name) else []
    if len(found) == 1:
        return found[0]
    if found:
        raise UmpireError("ambiguous-track", f"“{name}” could be {' or '.join(found)}. Name one.")
    if not new:
        kept = f"This game keeps: {', '.join(tracks)}." if tracks else "This game keeps none yet."
        raise UmpireError("unknown-track", f"No track is called “{name[:_LONGEST]}”. {kept}")
    if not names.key(name) or len(name) > _LONGEST or len(tracks) >= _MOST:
        limits = f"A saved game keeps up to {_MOST} tracks, each with a name of 1 to {_LONGEST} characters."
        raise UmpireError("bad-value", limits)
    return name


def read_line(line: str) -> tuple[str, float, float | None] | None:
    """The track that a line names, what to add to it, and what to set it to; None for any other line."""
    if not (found := _LINE.fullmatch(line.strip()[:200])):
        return None
    figure = float(found["figure"])
    by = {"+": figure, "=": 0}.get(found["sign"], -figure)
    return found["name"], by, figure if found["sign"] == "=" else None


def stored(value: float) -> str:
    if not abs(value) <= _HIGHEST:
        raise UmpireError("bad-value", f"A track holds a number of up to {_HIGHEST:,} either way.")
    return str(_figure(str(round(value, 2))))


def _figure(value: str) -> float:
    """Whole where it can be: some games score half points."""
    try:
        figure = float(value)
    except ValueError:
        return 0
    return int(figure) if figure.is_integer() else figure
