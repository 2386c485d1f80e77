"""Where a piece of text comes from."""

from collections.abc import Sequence
from itertools import groupby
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


def name_pages(numbers: Sequence[int]) -> str:
    """Rising page numbers in words: "page 3", or "pages 1-4, 9"."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    named = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return f"page{'s' * (len(numbers) > 1)} {', '.join(named)}"


def is_later(first: str | None, second: str | None) -> bool:
    """Whether one date is certainly after another: "1980" is not after "1980-03", nor before it."""
    return first[: len(second)] > second[: len(first)] if first and second else False
