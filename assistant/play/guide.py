"""A game's procedure bound to its rulebook. All that is slow is done here once, and cached."""

from pathlib import Path

from msgspec import Struct

from assistant.play.procedure.conditions import Condition
from assistant.play.procedure.model import Procedure
from assistant.play.results import Link, Origin, Reminder
from rules_index.cache import cached, code_stamp, keep_newest, stamp_of
from rules_index.library import Game
from rules_index.library.record import read_if_there
from rules_index.model.rulebook import Rulebook

PROCEDURE = "procedure.yaml"
_GUIDES_KEPT = 6


class Prompt(Struct, frozen=True):
    """A reminder, and when it comes up."""

    reminder: Reminder
    when: Condition | None = None
    lesser: bool = False
    """Only loosely tied to its step, and so listed on request."""


class Page(Struct, frozen=True):
    """What the documents have for one step."""

    cases: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    rolls: tuple[str, ...] = ()


class Guide(Struct, frozen=True):
    procedure: Procedure
    origin: Origin
    stamp: str
    """Changes when the procedure's steps do."""
    notice: str
    pages: dict[str, Page]
    """By step id."""
    rules: dict[str, bool]
    """Whether each rule that a condition names is in play."""
    standing: tuple[Prompt, ...]
    """For every step."""
    news: tuple[Prompt, ...]
    """For the moment when the turn, date or weather that they depend on arrives."""


def guide_for(game: Game, rulebook: Rulebook) -> Guide:
    """The player's own procedure, else the bundled one, else the one that the documents print."""
    written: tuple[Origin, Path, bytes] | None = None
    folders: tuple[tuple[Origin, Path | None], ...] = (("own", game.folder), ("bundled", game.bundle))
    for origin, folder in folders:
        if not written and folder and (content := read_if_there(folder / PROCEDURE)) is not None:
            written = (origin, folder / PROCEDURE, content)

    def build() -> Guide:
        from assistant.play.binding import bind

        keep_newest(game.cache, "guide-*.bin", _GUIDES_KEPT)
        return bind(rulebook, written)

    stamp = stamp_of(rulebook.stamp, written and (written[0], written[2]), code_stamp(Path(__file__).parent))
    switches = stamp_of([layer.id for layer in rulebook.layers if layer.in_play])
    return cached(game.cache / f"guide-{switches}.bin", stamp, Guide, build)
