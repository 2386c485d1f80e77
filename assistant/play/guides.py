"""A game's guide, through the cache."""

from pathlib import Path

from assistant.play.corrections import corrections_of
from assistant.play.guide import Guide
from assistant.play.procedure.choosing import written_for
from rules_index.cache import cached, code_stamp, keep_newest, stamp_of
from rules_index.library import Game
from rules_index.library.play_aids import readers_stamp, switches_stamp
from rules_index.model.rulebook import Rulebook

_GUIDES_KEPT = 6


def guide_for(game: Game, rulebook: Rulebook) -> Guide:
    written = written_for(game)
    corrections = corrections_of(game)

    def build() -> Guide:
        from assistant.play.binding import bind

        keep_newest(game.cache, "guide-*.bin", _GUIDES_KEPT)
        return bind(game, rulebook, written, corrections)

    stamp = stamp_of(
        rulebook.stamp,
        corrections,
        written and (written.origin, written.content),
        code_stamp(Path(__file__).parent),
        readers_stamp(),
    )
    switches = switches_stamp(rulebook)
    return cached(game.cache / f"guide-{switches}.bin", stamp, Guide, build)
