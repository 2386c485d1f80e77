"""Word's styles and automatic numbering. The numbers that a reader sees are nowhere in the text."""

import re
from functools import cache

from rules_index.read.docx.package import Node, Package, W, setting, whole
from rules_index.read.markup import count_label

_COUNTERS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = 9
_LONGEST_CHAIN = 20


class Styles:
    def __init__(self, package: Package) -> None:
        sheet = package.part("styles")
        self._styles = {style.get(W + "styleId"): style for style in sheet.iter(W + "style")}
        self.size = whole(setting(sheet, "docDefaults", "rPrDefault", "rPr", "sz"), 20)
        self.inherited = cache(self._inherited)

    def _inherited(self, style: str | None, *path: str) -> str | None:
        """A property of a style, or of those that it is based on."""
        for _ in range(_LONGEST_CHAIN):
            node = self._styles.get(style)
            if node is None:
                break
            if (value := setting(node, *path)) is not None:
                return value
            style = setting(node, "basedOn")
        return None

    def of_paragraph(self, paragraph: Node, *path: str) -> str | None:
        return setting(paragraph, "pPr", *path) or self.inherited(style_of(paragraph), "pPr", *path)

    def of_run(self, run: Node, style: str, name: str) -> str | None:
        return (
            setting(run, "rPr", name)
            or self.inherited(setting(run, "rPr", "rStyle") or "", "rPr", name)
            or self.inherited(style, "rPr", name)
        )


def style_of(paragraph: Node) -> str:
    return setting(paragraph, "pPr", "pStyle") or "Normal"


class Numbering:
    def __init__(self, package: Package) -> None:
        sheet = package.part("numbering")
        shared = {
            each.get(W + "abstractNumId"): _levels(each) for each in sheet.iterchildren(W + "abstractNum")
        }
        counts: dict[str | None, dict[int, int]] = {}
        self._lists: dict[str | None, tuple[dict[int, Node], dict[int, int], dict[int, int]]] = {}
        for each in sheet.iterchildren(W + "num"):
            family = setting(each, "abstractNumId")
            restarts = {
                whole(override.get(W + "ilvl"), 0): whole(start, 1)
                for override in each.iterchildren(W + "lvlOverride")
                if (start := setting(override, "startOverride"))
            }
            levels = shared.get(family, {}) | _levels(each)
            self._lists[each.get(W + "numId")] = levels, counts.setdefault(family, {}), restarts

    def next_label(self, listing: str | None, level: int) -> str | None:
        """Count a paragraph, and give its label: empty for a bullet, None if it is in no list."""
        if listing not in self._lists or level not in self._lists[listing][0]:
            return None
        levels, counts, restarts = self._lists[listing]

        def start(at: int) -> int:
            return whole(setting(levels.get(at), "start"), 0)

        def counter(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            form = "decimal" if setting(levels[level], "isLgl") else setting(levels.get(at), "numFmt") or ""
            label = count_label(counts.setdefault(at, start(at)), _COUNTERS.get(form, "1"))
            return label.zfill(2) if form == "decimalZero" else label

        counts[level] = restarts.pop(level, counts[level] + 1 if level in counts else start(level))
        for deeper in range(level + 1, _LEVELS):
            counts.pop(deeper, None)
        if setting(levels[level], "numFmt") in ("bullet", "none"):
            return ""
        return re.sub(r"%([1-9])", counter, (setting(levels[level], "lvlText") or "")[:100]).strip()


def _levels(definition: Node) -> dict[int, Node]:
    return {whole(level.get(W + "ilvl"), 0) % _LEVELS: level for level in definition.iter(W + "lvl")}
