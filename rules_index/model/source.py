"""Where a piece of text comes from."""

from typing import Literal

from msgspec import Struct

Kind = Literal["rules", "errata", "qa", "variant", "optional", "house", "aid"]


class Source(Struct, frozen=True):
    document: str
    """The document's name in its game, which is also the id of its layer."""
    kind: Kind
    """The kind of the part of the document that the text stands in."""
    page: int | None = None
    digest: bool = False
    """True for a bundled restatement: these are not the publisher's words."""
    date: str | None = None
    """The document's own date: YYYY, YYYY-MM or YYYY-MM-DD."""
