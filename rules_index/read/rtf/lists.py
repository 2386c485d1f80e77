"""The table of lists at the head of an RTF file."""

from rules_index.read.word_lists import LEVELS, ListLevel, WordList

_STYLES = {1: "I", 2: "i", 3: "A", 4: "a", 5: "1st", 6: "One", 7: "First", 22: "01", 255: ""}
_BULLET = 23


class Lists:
    def __init__(self) -> None:
        self._definitions: dict[int, WordList] = {}
        self._lists: dict[int, WordList] = {}
        self._open = WordList()
        """The definition or the list that is being described."""
        self._overridden: int | None = None
        """In a list that overrides its definition: the level that is being described."""
        self._level = ListLevel()
        self._bullet = self._has_length = False

    def take(self, word: str, number: int) -> None:
        match word:
            case "list":
                self._open, self._overridden = WordList(), None
            case "listoverride":
                self._open, self._overridden = WordList(), -1
            case "listid" if self._overridden is None:
                self._definitions[number] = self._open
            case "listid" if definition := self._definitions.get(number):
                self._open.levels, self._open.counts = dict(definition.levels), definition.counts
            case "ls":
                self._lists[number] = self._open
            case "lfolevel" if self._overridden is not None:
                self._overridden += 1
            case "listlevel":
                at = len(self._open.levels) if self._overridden is None else self._overridden
                self._level = self._open.levels[at % LEVELS] = ListLevel()
            case "levelstartat" if self._overridden is not None:
                self._open.restarts[self._overridden] = number
            case "levelstartat":
                self._level.start = number
            case "levelnfc" | "levelnfcn":
                self._level.style, self._bullet = _STYLES.get(number, "1"), number == _BULLET
            case "levelnorestart" if number:
                self._level.restarts_after = 0
            case "levellegal":
                self._level.legal = bool(number)
            case "leveltext":
                self._has_length = False

    def add_to_pattern(self, text: str) -> None:
        """A pattern is its length, then its text with the characters 0 to 8 for the counts, then ";"."""
        text, self._has_length = text if self._has_length else text[1:], True
        if not self._bullet:
            pieces = (
                f"%{ord(each) + 1}" if ord(each) < LEVELS else each for each in text[:100] if each != ";"
            )
            self._level.pattern = (self._level.pattern + "".join(pieces))[:100]

    def next_label(self, listing: int, level: int) -> str | None:
        return self._lists[listing].next_label(level) if listing in self._lists else None
