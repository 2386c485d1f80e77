"""The player's correction of how a document's cases are numbered, by one example."""

from msgspec import Struct
from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.library import derived, names
from rules_index.library.game import Game
from rules_index.library.record import DocumentEntry, Record
from rules_index.model.document import Document
from rules_index.model.shape import shape_of

_LONGEST_EXAMPLE = 40


class Numbering(Struct, frozen=True):
    document: str
    example: str | None
    """The player's; None where Umpire infers the numbering."""
    cases: tuple[str, ...]
    """The numbers that were found, in order."""


def numbering_of(game: Game, document: str | None) -> Numbering:
    entry = _entry(game, document)
    return _numbering(entry, derived.document_of(game.cache, game.origin(entry)))


def set_numbering(game: Game, document: str | None, example: str) -> Numbering:
    """An example that finds no case is refused, and changes nothing. An empty one goes back to inferring."""
    typed = names.printable(example)[:_LONGEST_EXAMPLE]
    # "A case looks like r203" will do as well as "r203".
    example = typed if shape_of(typed) else typed.rpartition(" ")[2]
    shape = shape_of(example)
    if typed and not shape:
        raise UmpireError(
            "bad-example", f"“{typed}” has no number in it. Give one case's number as printed, such as r203."
        )
    old = _entry(game, document)
    new = replace(old, numbering=example)
    if game.origin(new).mended:
        raise UmpireError(
            "mended", f"{old.name} is read from your mended copy, whose headings are its cases. Edit those."
        )
    found = _numbering(new, derived.document_of(game.cache, game.origin(new)))
    if shape and not any(shape_of(number) == shape for number in found.cases):
        raise UmpireError(
            "bad-example",
            f"No passage of {old.name} opens with a number like “{example}”. Give one as it is printed.",
        )

    def edit(record: Record) -> Record:
        return replace(record, documents=tuple(new if each == old else each for each in record.documents))

    game.change(edit)
    return found


def _entry(game: Game, document: str | None) -> DocumentEntry:
    """By default the rulebook that was added last, or else the last document."""
    if document:
        return game.entry(document)
    documents = sorted(game.documents(), key=lambda each: each.kind == "rules")
    return game.entry(documents[-1].name if documents else "rules")


def _numbering(entry: DocumentEntry, document: Document) -> Numbering:
    numbers = tuple(section.number for section in document.sections if section.number)
    return Numbering(entry.name, entry.numbering or None, numbers)
