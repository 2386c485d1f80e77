"""The numbered lists of a docx. The numbers that a reader sees are nowhere in the text."""

from collections.abc import Iterable

from rules_index.read.docx.package import OFF, Package, W, setting
from rules_index.read.packed import Node, whole
from rules_index.read.word_lists import LEVELS, ListLevel, WordList

_STYLES = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
    "ordinal": "1st",
    "cardinalText": "One",
    "ordinalText": "First",
    "none": "",
}


class Numbering:
    def __init__(self, package: Package) -> None:
        sheet = package.part("numbering")
        definitions = {each.get(W + "abstractNumId"): each for each in sheet.iterchildren(W + "abstractNum")}
        of_style = {setting(each, "styleLink"): id_ for id_, each in definitions.items()}
        levels = {id_: _levels(each) for id_, each in definitions.items()}
        counts: dict[str | None, dict[int, int]] = {}
        self._lists: dict[str | None, WordList] = {}
        self._tied: dict[str | None, dict[str | None, int]] = {}
        for each in sheet.iterchildren(W + "num"):
            family = setting(each, "abstractNumId")
            # A definition may only name a list style, whose own definition has the levels.
            if style := setting(definitions.get(family), "numStyleLink"):
                family = of_style.get(style, family)
            restarts = {
                whole(override.get(W + "ilvl"), 0): whole(start, 1)
                for override in each.iterchildren(W + "lvlOverride")
                if (start := setting(override, "startOverride"))
            }
            own = levels.get(family, {}) | _levels(each)
            listing, described = each.get(W + "numId"), {at: _level(level) for at, level in own.items()}
            self._lists[listing] = WordList(described, counts.setdefault(family, {}), restarts)
            self._tied[listing] = {setting(level, "pStyle"): at for at, level in own.items()}

    def level_of(self, listing: str | None, styles: Iterable[str]) -> int:
        """The level that is tied to the first of these paragraph styles to have one."""
        tied = self._tied.get(listing, {})
        return next((tied[style] for style in styles if style in tied), 0)

    def next_label(self, listing: str | None, level: int) -> str | None:
        """Count a paragraph, and give its label: empty for a bullet, None if it is in no list."""
        return self._lists[listing].next_label(level) if listing in self._lists else None


def _level(level: Node) -> ListLevel:
    # A newer format is wrapped, with a fallback after it: "custom", in the format "001, 002, 003, ...".
    stated = next(level.iter(W + "numFmt"), None)
    form = "" if stated is None else stated.get(W + "val", "")
    first = "" if stated is None else stated.get(W + "format", "").partition(",")[0]
    return ListLevel(
        "" if form == "bullet" else setting(level, "lvlText") or "",
        _STYLES.get(form, first or "1"),
        whole(setting(level, "start"), 0),
        whole(setting(level, "lvlRestart"), LEVELS),
        setting(level, "isLgl") not in OFF,
    )


def _levels(definition: Node) -> dict[int, Node]:
    return {whole(level.get(W + "ilvl"), 0) % LEVELS: level for level in definition.iter(W + "lvl")}
