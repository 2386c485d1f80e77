"""The numbers of OpenDocument's lists and headings (ODF 1.3, part 3, 5.3 and 16.32)."""

import re

from rules_index.read.counters import count_label
from rules_index.read.opendocument.styles import STYLE, TEXT
from rules_index.read.packed import Node, whole

_PATTERN = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}num-list-format"
"""LibreOffice's own way to say "%1%.%2%", where the standard has only a prefix and a suffix."""
_STYLES = {"01, 02, 03, ...": "01", "1st, 2nd, 3rd, ...": "1st"}
_DEEPEST = 10


class Counter:
    """The counts of one list, or of the headings, at each level from 1."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def next_label(self, style: "Node | None", level: int, start: int | None = None) -> str:
        """Count an item, and give its label. It is empty for a bullet."""
        level = min(level, _DEEPEST)
        levels = {whole(each.get(TEXT + "level"), 1): each for each in (() if style is None else style)}

        def stated(at: int, name: str) -> str:
            return levels[at].get(name, "") if at in levels else ""

        def first(at: int) -> int:
            return whole(stated(at, TEXT + "start-value"), 1)

        def label(at: int) -> str:
            form = stated(at, STYLE + "num-format")
            if form in ("a", "A") and stated(at, STYLE + "num-letter-sync") != "true":
                form = "ab" if form == "a" else "AB"
            count = self._counts.setdefault(at, first(at))
            return count_label(count, _STYLES.get(form, form)) if form else ""

        following = self._counts[level] + 1 if level in self._counts else first(level)
        self._counts = {at: count for at, count in self._counts.items() if at < level}
        self._counts[level] = following if start is None else start
        if not stated(level, STYLE + "num-format"):
            return ""
        if pattern := stated(level, _PATTERN)[:100]:
            return re.sub(r"%(\d{1,2})%", lambda found: label(int(found[1])), pattern).strip()
        shown = range(max(1, level + 1 - whole(stated(level, TEXT + "display-levels"), 1)), level + 1)
        prefix, suffix = (stated(level, STYLE + name)[:100] for name in ("num-prefix", "num-suffix"))
        return f"{prefix}{'.'.join(filter(None, map(label, shown)))}{suffix}".strip()
