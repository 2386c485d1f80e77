"""Lines that move the saved game: "next", "back", "choose 2" or "German VP +2"."""

from contextlib import suppress

from assistant.play import tracks
from assistant.session.play import Play
from assistant.session.results import MoveKind
from rules_index.errors import UmpireError
from rules_index.library import names

_MOVES: dict[str, MoveKind] = {
    "next": "next",
    "next step": "next",
    "back": "back",
    "go back": "back",
    "undo": "undo",
    "redo": "redo",
}
_LONGEST = 80


def typed_move(play: Play, line: str) -> tuple[MoveKind, tuple[str, ...]] | None:
    """The move and its arguments. A line with a question mark only asks."""
    gist = " ".join(names.words(line))
    if "?" in line or len(line) > _LONGEST:
        return None
    if gist in _MOVES:
        return _MOVES[gist], ()
    counted = tracks.read_line(line)
    with suppress(UmpireError):  # a damaged save is no reason not to answer
        position = play.position() if counted or gist.startswith("choose ") else None
        if (
            position
            and counted
            and tracks.track_named(position.tracks, counted[0], new=True) in position.tracks
        ):
            return "track_line", (line,)
        if position and position.choices and gist.startswith("choose "):
            return "choose", (line.split(maxsplit=1)[-1],)
    return None
