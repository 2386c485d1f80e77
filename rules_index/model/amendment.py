"""An entry of an errata sheet or a variant."""

from typing import Literal

from msgspec import Struct

from rules_index.model.source import Source
from rules_index.model.text import Paragraph, plain_text

AmendmentKind = Literal["addition", "correction", "change", "clarification", "deletion"]


class Amendment(Struct, frozen=True):
    id: str
    """Unique in the game, and stable across re-imports."""
    kind: AmendmentKind
    case: str | None
    """The number of the case it amends; None when it is aimed at something else."""
    paragraphs: tuple[Paragraph, ...]
    """The entry's own words, without its number and tag."""
    source: Source
    subject: str = ""
    """The title, chart, map or counter that the entry names."""
    scope: str = ""
    """The edition or scenario it is meant for, in the document's words."""
    applied: bool = False
    """Whether it was merged into the case's text. Set on compiling."""
    reason: str = ""
    """Why it was not merged, for the player. Set on compiling."""
    in_play: bool = True

    @property
    def text(self) -> str:
        return plain_text(self.paragraphs)


class Stretch(Struct, frozen=True):
    """A run of a redline. Kept and removed runs spell the printed text; kept and added, the current."""

    text: str
    change: Literal["kept", "added", "removed"] = "kept"
    amendment: str | None = None
    """The id of the amendment that made the change."""
