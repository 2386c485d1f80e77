"""A game's editions: which is in play, and what changed between two."""

from contextlib import suppress

from rules_index.errors import UmpireError
from rules_index.library import Game
from rules_index.model.difference import Difference
from rules_index.model.rulebook import Layer, Rulebook
from rules_index.notices import Notice


class Editions:
    def __init__(self, game: Game) -> None:
        self._game = game

    def compared(self, old: str | None = None, new: str | None = None) -> tuple[str, str]:
        """The names of two documents, given loosely; else of the two newest editions, older first."""
        if old is not None and new is not None:
            return self._game.entry(old).name, self._game.entry(new).name
        if old is not None or new is not None:
            raise UmpireError("usage", "Name two documents, the older first, or none.")
        editions = next((layer.editions for layer in self._game.rulebook().layers if layer.editions), None)
        if not editions:
            message = f"{self._game.title} has no second edition of a book to compare."
            raise UmpireError("one-edition", message, "add-document")
        return editions[1], editions[0]

    def diff(self, old: str | None = None, new: str | None = None) -> list[Difference]:
        """What changed in the printed text, case by case."""
        from rules_index.compile.diff import diff_editions

        names = self.compared(old, new)
        documents = {document.name: document for document in self._game.documents()}
        return diff_editions(*(documents[name] for name in names))

    def unannounced(self) -> list[Notice]:
        """For a library from before editions were told apart, which is in play, until the player chooses."""
        with suppress(UmpireError):  # whatever the player asked for will say what is wrong
            return editions_in_play(self._game.rulebook()) if self._game.record().announce_editions else []
        return []


def editions_in_play(rulebook: Rulebook) -> list[Notice]:
    """A notice for each book that the game holds more than once."""
    playing = (layer for layer in rulebook.layers if layer.editions and layer.in_play)
    return [
        Notice(
            "edition-in-play",
            f"Of this book's {len(layer.editions)} editions, {layer.id} is in play"
            f"{', as the newest' * (layer.id == layer.editions[0])}.",
            "choose-edition",
            layer.id,
        )
        for layer in playing
    ]


def on_adding(rulebook: Rulebook, document: str) -> list[Notice]:
    """What a new document means for the editions, and for the errata that go with one."""
    layers = {layer.id: layer for layer in rulebook.layers}
    added, notices = layers[document], []
    if added.editions:
        others = [name for name in added.editions if name != document]
        playing = next((name for name in added.editions if layers[name].in_play), "none")
        why = ", as the newer" * (playing == added.editions[0])
        said = f"This is another edition of {' and '.join(others)}. One is in play at a time: {playing}{why}."
        notices.append(
            Notice("another-edition", said, "choose-edition", others[0] if added.in_play else document)
        )
    sheets = [layer for layer in rulebook.layers if layer is added or set(layer.fits) & set(added.editions)]
    return notices + [_left_out(sheet) for sheet in sheets if sheet.fits and not sheet.in_play]


def _left_out(sheet: Layer) -> Notice:
    said = f"{sheet.id} fits {' and '.join(sheet.fits)}, and is in play only with that edition."
    return Notice("errata-of-another-edition", said, "switch-on", sheet.id)
