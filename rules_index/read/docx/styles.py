"""Word's styles: the properties that a paragraph or a run has without stating them."""

from collections.abc import Iterator
from functools import cache

from rules_index.read.docx.package import Package, W, setting
from rules_index.read.packed import Node, whole

_LONGEST_CHAIN = 20


class Styles:
    def __init__(self, package: Package) -> None:
        sheet = package.part("styles")
        self._styles = {style.get(W + "styleId"): style for style in sheet.iter(W + "style")}
        self.size = whole(setting(sheet, "docDefaults", "rPrDefault", "rPr", "sz"), 20)
        self.inherited = cache(self._inherited)

    def lineage(self, style: str | None) -> Iterator[str]:
        """The style, and then those that it is based on."""
        for _ in range(_LONGEST_CHAIN):
            if style is None:
                break
            yield style
            style = setting(self._styles.get(style), "basedOn")

    def _inherited(self, style: str | None, *path: str) -> str | None:
        """A property of a style, or of those that it is based on."""
        values = (setting(self._styles.get(each), *path) for each in self.lineage(style))
        return next((value for value in values if value is not None), None)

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
