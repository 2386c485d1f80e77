"""The XML files in a docx, and how a property is read from them."""

import posixpath

from rules_index.read.packed import Node, Packed

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
OFF = (None, "0", "false", "off")
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W,
    b"http://purl.oclc.org/ooxml/officeDocument/math": M,
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": R,
}


class Package:
    def __init__(self, packed: Packed) -> None:
        self.packed = packed
        main = next(part for part in ("document", "document2") if f"word/{part}.xml" in packed.members)
        self.document = self.part(main)
        relations = packed.xml(f"word/_rels/{main}.xml.rels")
        self._targets = {each.get("Id"): each.get("Target", "") for each in relations}

    def part(self, part: str) -> Node:
        """One of the XML files, such as "styles". One that is absent is empty."""
        path = f"word/{part}.xml"
        xml = self.packed.markup(path) if path in self.packed.members else b"<absent/>"
        for strict, usual in _STRICT.items():
            xml = xml.replace(strict, usual[1:-1].encode())
        return self.packed.parsed(xml)

    def target(self, node: Node) -> str:
        """The path of the packed file that an element refers to."""
        return posixpath.normpath(posixpath.join("word", self._targets.get(node.get(R + "id"), ""))).lstrip(
            "/"
        )


def child(node: "Node | None", *path: str) -> "Node | None":
    for step in path:
        node = None if node is None else next(node.iterchildren(W + step), None)
    return node


def setting(node: "Node | None", *path: str) -> str | None:
    """The value of a property such as ("rPr", "b"); "1" for one that is merely present.

    A run has one font for ASCII and one for other letters: ("rPr", "ascii") and ("rPr", "hAnsi").
    """
    if path[-1:] in (("ascii",), ("hAnsi",)):
        fonts = child(node, *path[:-1], "rFonts")
        return None if fonts is None else fonts.get(W + path[-1])
    node = child(node, *path)
    return None if node is None else node.get(W + "val", "1")
