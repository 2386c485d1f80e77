"""Amendments applied to a copy of a case's text."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.amendment import Amendment, Stretch
from rules_index.model.text import Paragraph


class Merged(Struct, frozen=True):
    paragraphs: tuple[Paragraph, ...] | None
    amendments: tuple[Amendment, ...]
    redline: tuple[Stretch, ...] = ()
    title: str = ""


def merge(
    printed: tuple[Paragraph, ...] | None,
    amendments: Sequence[Amendment],
    title: str = "",
    absent: bool = False,
) -> Merged:
    return Merged(printed, tuple(replace(a, reason="Its place is not certain.") for a in amendments), (), title)


def same_amendment(first: Amendment, second: Amendment) -> bool:
    return first.case == second.case and first.text == second.text
