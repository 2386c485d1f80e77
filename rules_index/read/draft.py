"""A paragraph while it is being read: its runs, its pictures, and the words that are struck out."""

import re
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block, Place
from rules_index.model.unread import mark
from rules_index.read.markup import Run, blocks_of
from rules_index.read.packed import Node
from rules_index.read.symbols import with_fractions

_LONGEST_ICON_NAME = 40
# "image3.png", "Picture 2": a description that a program made up.
_NO_DESCRIPTION = re.compile(
    r".*\.(?:png|gif|jpe?g|svg|webp|bmp|emf|wmf)|(?:image|picture|graphics?|img)\W?\d*", re.IGNORECASE
)


class Picture(Struct, frozen=True):
    alone: str
    """What stands for it where it is a figure: a mark."""
    inline: str
    """What stands for it among words."""


def picture(description: str, file_name: str = "") -> Picture:
    """Among words, a short description is what the picture says: "Spend 2 coins"."""
    description = " ".join(description.split())
    described = description and not _NO_DESCRIPTION.fullmatch(description[:300])
    alone = mark("picture", description if described else file_name or description)
    return Picture(alone, description if described and len(description) <= _LONGEST_ICON_NAME else alone)


def embedded(name: str) -> Picture:
    """A frame, a drawing, or another program's object."""
    return Picture(mark("object", name), mark("object", name))


def apart(before: str, text: str) -> str:
    """The text, with a space in front if a picture's name would otherwise run into a word or figure."""
    touching = (before[-1:].isalnum() or before.endswith("]")) and (
        text[:1].isalnum() or text.startswith("[")
    )
    return " " * touching + text


class Aside(NamedTuple):
    """A footnote or a text box that is anchored in a paragraph, and is read after it."""

    node: Node
    sign: str = ""
    """A footnote's raised number. A text box has none."""


class Draft:
    def __init__(self) -> None:
        self.runs: list[Run] = []
        self._pictures: dict[int, Picture] = {}
        """By the place of the run that stands for each."""
        self._unread: list[Run] = []

    def add(self, run: Run, *, unread: bool = False) -> None:
        """Text that is `unread` is struck out or hidden."""
        if unread:
            self._unread.append(run)
        elif run.text:
            after_picture = len(self.runs) - 1 in self._pictures
            self.runs.append(replace(run, text=apart("]", run.text)) if after_picture else run)
            if self._unread:
                self._unread.append(Run(" "))

    def add_picture(self, found: Picture, like: Run) -> None:
        self._pictures[len(self.runs)] = found
        self.runs.append(replace(like, text=apart(self.runs[-1].text if self.runs else "", found.inline)))

    def blocks(self, like: Block, marker: str = "", *, in_cell: bool = False) -> list[Block]:
        """Pictures with no words about them are figures, and stand beside the case's text."""
        worded = (run.text.strip() for at, run in enumerate(self.runs) if at not in self._pictures)
        if not self._pictures or in_cell or marker or like.form == "heading" or any(worded):
            return blocks_of(self.runs, like, marker) if self.runs else []
        marks = " ".join(each.alone for each in self._pictures.values())
        place: Place = "furniture" if like.place == "furniture" else "caption"
        return blocks_of([Run(marks, size=self.runs[0].size)], Block("", place=place, page=like.page))

    def text(self) -> str:
        return with_fractions("".join(run.text for run in self.runs))

    def unread(self, page: int | None = None) -> list[Block]:
        """The words that were left out, as furniture."""
        return blocks_of(self._unread, Block("", place="furniture", page=page)) if self._unread else []


def comments_left_out(count: int) -> tuple[str, ...]:
    """The doubt that names the remarks in a document's margin."""
    said = "A comment in the margin was" if count == 1 else f"{count} comments in the margin were"
    return (f"{said} left out.",) if count else ()
