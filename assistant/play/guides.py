"""Which procedure a game is played by, and the cache of its guide."""

from pathlib import Path

from assistant.play.guide import Guide
from assistant.play.procedure import PROCEDURE
from assistant.play.results import Origin
from rules_index.cache import cached, code_stamp, keep_newest, stamp_of
from rules_index.library import Game
from rules_index.library.play_aids import readers_stamp
from rules_index.library.record import read_if_there
from rules_index.model.rulebook import Rulebook

_GUIDES_KEPT = 6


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
        return bind(game, rulebook, written)

    stamp = stamp_of(
        rulebook.stamp,
        written and (written[0], written[2]),
        code_stamp(Path(__file__).parent),
        readers_stamp(),
    )
    switches = stamp_of([layer.id for layer in rulebook.layers if layer.in_play])
    return cached(game.cache / f"guide-{switches}.bin", stamp, Guide, build)
