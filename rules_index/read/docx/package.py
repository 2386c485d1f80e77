"""The archive that a docx is. Only its text is unpacked, and only so far."""

import zipfile
import zlib
from io import BytesIO
from typing import TypeAlias

from lxml import etree

from rules_index.read import limits
from rules_index.read.detect import archive, damaged, password_protected, unsupported

Node: TypeAlias = "etree._Element"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_OTHERS = {
    "content.xml": "an OpenDocument file",
    "META-INF/container.xml": "an e-book",
    "xl/workbook.xml": "a spreadsheet",
    "ppt/presentation.xml": "a slide show",
}
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


class Package:
    def __init__(self, content: bytes, name: str) -> None:
        self._name = name
        self._bytes = self._tags = 0
        if content.count(b"PK\x01\x02") > limits.MAX_ARCHIVE_MEMBERS:
            raise limits.too_large(name, f"more than {limits.MAX_ARCHIVE_MEMBERS:,} files packed in it")
        try:
            self._archive = zipfile.ZipFile(BytesIO(content))
        except _BROKEN as error:
            raise damaged(name, "docx or archive") from error
        self._members = set(self._archive.namelist())
        main = next((part for part in ("document", "document2") if f"word/{part}.xml" in self._members), None)
        if main is None:
            other = next((what for member, what in _OTHERS.items() if member in self._members), None)
            raise unsupported(name, other, "Save it as docx or PDF, and add that") if other else archive(name)
        self.document = self.part(main)

    def part(self, part: str) -> Node:
        """One of the XML files, such as "styles". One that is absent is empty."""
        if f"word/{part}.xml" not in self._members:
            return etree.Element(part)
        xml = self._unpack(self._archive.getinfo(f"word/{part}.xml"))
        self._tags += xml.count(b"<")
        if self._tags > limits.MAX_TAGS:
            raise limits.too_large(self._name, f"more than {limits.MAX_TAGS:,} tags")
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            return etree.fromstring(xml.replace(_STRICT, W[1:-1].encode()), parser)
        except etree.XMLSyntaxError as error:
            too_deep = "depth" in str(error)
            raise (limits.too_deep(self._name) if too_deep else damaged(self._name, "docx")) from error

    def _unpack(self, member: zipfile.ZipInfo) -> bytes:
        self._bytes += member.file_size
        if self._bytes > limits.MAX_MARKUP_BYTES:
            raise limits.too_large(
                self._name, f"more than {limits.MAX_MARKUP_BYTES // limits.MEGABYTE} MB packed in it"
            )
        if member.flag_bits & 1:
            raise password_protected(self._name)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(self._name, "docx")
        try:
            with self._archive.open(member) as packed:
                # Asking for the stated size, not for all of it, bounds a member that lies about its size.
                return packed.read(member.file_size + 1)
        except _BROKEN as error:
            raise damaged(self._name, "docx") from error


def setting(node: "Node | None", *path: str) -> str | None:
    """The value of a property such as ("rPr", "b"); "1" for one that is merely present."""
    for step in path:
        node = None if node is None else next(node.iterchildren(W + step), None)
    return None if node is None else node.get(W + "val", "1")


def whole(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 7 else default
