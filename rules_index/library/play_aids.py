"""A game's charts and its sequence of play: the last stage of the pipeline, cached like the others."""

from pathlib import Path

import rules_index
from rules_index.cache import cached, code_stamp, keep_newest, stamp_of
from rules_index.library.game import Game
from rules_index.model.chart import Charts
from rules_index.model.procedure import Procedure
from rules_index.model.rulebook import Rulebook

_KEPT = 6
"""One for each set of switches lately used: saved games have their own."""


def charts_of(game: Game, rulebook: Rulebook | None = None) -> Charts:
    book = rulebook or game.rulebook()

    def read() -> Charts:
        from rules_index.charts.finding import charts_in

        keep_newest(game.cache, "charts-*.bin", _KEPT)
        return charts_in(book)

    return cached(*_slot(game, book, "charts"), Charts, read)


def sequence_of(game: Game, rulebook: Rulebook | None = None) -> Procedure:
    """The sequence of play that the documents print. It has no steps if they print none."""
    book = rulebook or game.rulebook()

    def read() -> Procedure:
        from rules_index.sequence.finding import find_sequence

        keep_newest(game.cache, "sequence-*.bin", _KEPT)
        try:
            return find_sequence(book) or Procedure()
        except Exception:  # a book that cannot be walked through can still be asked about
            return Procedure(partial="The sequence of play in this game's documents could not be made out.")

    return cached(*_slot(game, book, "sequence"), Procedure, read)


def readers_stamp() -> str:
    """Changes whenever the code that reads charts and sequences does."""
    return stamp_of(
        [code_stamp(Path(rules_index.__file__).with_name(name)) for name in ("charts", "sequence")]
    )


def switches_stamp(book: Rulebook) -> str:
    """Tells apart the rulebooks that one game has under different layers and scenarios."""
    layers = [layer.id for layer in book.layers if layer.in_play]
    return stamp_of(layers, [case.id for case in book.cases if not case.in_play])


def _slot(game: Game, book: Rulebook, name: str) -> tuple[Path, str]:
    switches = switches_stamp(book)
    return game.cache / f"{name}-{switches}.bin", stamp_of(book.stamp, readers_stamp())
