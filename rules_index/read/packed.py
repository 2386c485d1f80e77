"""Zip files, which docx, ODT, EPUB, spreadsheets and archives all are. Nothing is written to disk."""

import zipfile
import zlib
from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias

from rules_index.read import limits
from rules_index.read.detect import damaged, password_protected, unsupported

if TYPE_CHECKING:
    from lxml import etree

Node: TypeAlias = "etree._Element"
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError, OverflowError)
_ENCRYPTED = 1


class Packed:
    """An open zip file, which counts what is unpacked from it and refuses to go past the limits."""

    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self.what = "docx or archive"
        """What to call it if it is damaged."""
        self.most_bytes = limits.MAX_MARKUP_BYTES
        self._bytes = self._tags = 0
        if content.count(b"PK\x01\x02") > limits.MAX_ARCHIVE_MEMBERS:
            raise limits.too_large(name, f"more than {limits.MAX_ARCHIVE_MEMBERS:,} files packed in it")
        try:
            self._archive = zipfile.ZipFile(BytesIO(content))
        except _BROKEN as error:
            raise damaged(name, self.what) from error
        self.members = {
            each.filename.replace("\\", "/"): each
            for each in self._archive.infolist()
            if not each.filename.endswith(("/", "\\"))
        }

    def read(self, path: str) -> bytes:
        member = self.members.get(path)
        if member is None:
            raise damaged(self.name, self.what)
        self._bytes += member.file_size
        if self._bytes > self.most_bytes:
            raise limits.too_large(
                self.name, f"more than {self.most_bytes // limits.MEGABYTE} MB packed in it"
            )
        if member.flag_bits & _ENCRYPTED:
            raise password_protected(self.name)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other methods without a bound.
            raise unsupported(self.name, "packed by an unusual method", "Unpack it, and add the files")
        try:
            with self._archive.open(member) as packed:
                # Asking for the stated size, not for all of it, bounds a member that lies about its size.
                return packed.read(member.file_size + 1)
        except _BROKEN as error:
            raise damaged(self.name, self.what) from error

    def markup(self, path: str) -> bytes:
        """A member that holds XML or HTML."""
        content = self.read(path)
        self._tags += content.count(b"<")
        limits.check_tags(self._tags, self.name)
        return content

    def xml(self, path: str) -> Node:
        """One that is absent is empty."""
        return self.parsed(self.markup(path) if path in self.members else b"<absent/>")

    def parsed(self, xml: bytes) -> Node:
        from lxml import etree

        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(xml, parser)
        except etree.XMLSyntaxError as error:
            too_deep = "depth" in str(error)
            raise (limits.too_deep(self.name) if too_deep else damaged(self.name, self.what)) from error
        etree.strip_elements(root, etree.Entity, with_tail=False)  # type: ignore[attr-defined,arg-type,unused-ignore]
        return root


def whole(value: str | None, default: int) -> int:
    """An attribute as a whole number."""
    return int(value) if value and value.isdecimal() and len(value) < 7 else default
