"""How Word counts a numbered list (ECMA-376, 17.9), which is the same in a docx and in RTF."""

import re

from msgspec import Struct, field

from rules_index.read.counters import count_label

LEVELS = 9


class ListLevel(Struct):
    pattern: str = ""
    """Such as "%1.%2", where "%2" stands for the count at the second level. Empty for a bullet."""
    style: str = "1"
    """As in `count_label`. Empty where the count is not shown."""
    start: int = 0
    restarts_after: int = LEVELS
    """It starts afresh after an item of one of the first so many levels."""
    legal: bool = False
    """Whether it shows every level's count in figures."""


class WordList(Struct):
    levels: dict[int, ListLevel] = field(default_factory=dict)
    """From 0."""
    counts: dict[int, int] = field(default_factory=dict)
    """Shared by all the lists of one definition, which count on from one another."""
    restarts: dict[int, int] = field(default_factory=dict)
    """The number at which this list first uses a level."""

    def next_label(self, level: int) -> str | None:
        """Count a paragraph, and give its label: empty for a bullet, None if there is no such level."""
        if level not in self.levels:
            return None
        own, counts = self.levels[level], self.counts

        def counter(placeholder: re.Match[str]) -> str:
            shown = self.levels.get(at := int(placeholder[1]) - 1, ListLevel())
            count = counts.setdefault(at, shown.start)
            return shown.style and count_label(
                count, "1" if own.legal and shown.style != "01" else shown.style
            )

        counts[level] = self.restarts.pop(level, counts[level] + 1 if level in counts else own.start)
        for deeper in range(level + 1, LEVELS):
            if level < self.levels.get(deeper, own).restarts_after or deeper not in self.levels:
                counts.pop(deeper, None)
        return re.sub(r"%([1-9])", counter, own.pattern[:100]).strip()
