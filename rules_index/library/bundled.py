"""The games that ship with Umpire: each folder of `corpus` that holds a `game.json`."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

import corpus
from rules_index.library.record import DocumentEntry, Record

CORPUS = Path(corpus.__file__).parent


class BundledDocument(Struct, frozen=True):
    name: str
    file: str
    title: str
    digest_of: str | None = None
    """What a digest restates. None for a document that is bundled whole."""


class Bundle(Struct, frozen=True):
    title: str
    documents: tuple[BundledDocument, ...]
    aliases: tuple[str, ...] = ()


@cache
def bundles() -> dict[str, Bundle]:
    return {
        path.parent.name: msgspec.json.decode(path.read_bytes(), type=Bundle)
        for path in sorted(CORPUS.glob("*/game.json"))
    }


def first_record(slug: str) -> Record:
    """A bundled game before the player has changed anything."""
    bundle = bundles()[slug]
    return Record(
        title=bundle.title, bundle=slug, documents=tuple(DocumentEntry(d.name) for d in bundle.documents)
    )


def bundled_document(slug: str | None, entry: DocumentEntry) -> BundledDocument | None:
    bundle = None if entry.file else bundles().get(slug or "")
    return next((each for each in bundle.documents if each.name == entry.name), None) if bundle else None
