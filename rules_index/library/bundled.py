"""The games that ship with Umpire: each folder of `corpus` that holds a `game.json`."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

import corpus
from rules_index.library.record import Entry, Record

CORPUS = Path(corpus.__file__).parent


class Digest(Struct, frozen=True):
    name: str
    file: str
    title: str
    digest_of: str


class Bundle(Struct, frozen=True):
    title: str
    documents: tuple[Digest, ...]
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
    return Record(title=bundle.title, bundle=slug, documents=tuple(Entry(d.name) for d in bundle.documents))


def digest_for(slug: str | None, entry: Entry) -> Digest | None:
    bundle = None if entry.file else bundles().get(slug or "")
    return (
        next((digest for digest in bundle.documents if digest.name == entry.name), None) if bundle else None
    )
