"""Long patterns, compiled when first used: a quick command needs few, and has no time for the rest."""

import re
from collections.abc import Iterator
from functools import cached_property


class Phrase:
    """A pattern that ignores case. Spaces are literal; line breaks and the indent after them are not."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\n *", "", self._pattern), re.IGNORECASE)

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._compiled.search(text, start)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._compiled.match(text, start)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(text)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._compiled.finditer(text)
