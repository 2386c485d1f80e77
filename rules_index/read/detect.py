"""Telling a file's format from its content, since extensions lie."""

import re
from collections.abc import Collection
from typing import Literal

from rules_index.errors import UmpireError

Container = Literal["pdf", "zip", "rtf", "xls", "picture", "mail", "text"]
ZipFormat = Literal["docx", "xlsx", "opendocument", "epub", "pictures", "archive"]
TextFormat = Literal["html", "markdown", "text"]

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff", ".webp", ".gif")
_FORMATS = "PDF, HTML, docx, Markdown or text"
# PNG, JPEG, GIF, TIFF, WebP and HEIC.
_PICTURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)",
    re.S,
)
_ARCHIVES = (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,20}\{\\rtf")
_ANY_HEADER = re.compile(rb"[A-Za-z][\w-]{1,60}: |From ")
_MIME_HEADER = re.compile(rb"^(?:Content-Transfer-Encoding|MIME-Version|Content-Type):", re.I | re.MULTILINE)
_ZIP_FORMATS: dict[str, ZipFormat] = {
    "word/document.xml": "docx",
    "word/document2.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "META-INF/container.xml": "epub",
    "content.xml": "opendocument",
}
_UNREAD_ZIPS = {
    "ppt/presentation.xml": "a slide show",
    "xl/workbook.bin": "a binary Excel workbook",
    "Index/Document.iwa": "a Pages, Numbers or Keynote file",
}
_SAMPLE = 200_000
_HTML_OPENING = re.compile(r"<(?:!doctype\s{1,9}html|html|head|body)[\s>]", re.IGNORECASE)
_HTML_TAG = re.compile(
    r"</?(?:p|div|br|h[1-6]|li|d[ltd]|tr|td|table|span|font|b|pre)(?:\s[^<>]{0,500})?/?>", re.I
)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} {1,4}\S", re.MULTILINE)
_MARKDOWN_SIGN = re.compile(r"\*\*\w[^*\n]{0,200}\*\*|^\|? ?:?-{3,99}:? ?\||\]\((?:http|#)", re.MULTILINE)


def container_of(content: bytes, name: str) -> Container:
    """What kind of file this is. Those that Umpire knows but cannot read are refused here."""
    if is_zip(content):
        return "zip"
    if content.startswith(b"%PDF") or (_PDF.search(content[:1024]) and b"endobj" in content[:_SAMPLE]):
        return "pdf"
    if _PICTURE.match(content):
        return "picture"
    if _RTF.match(content):
        return "rtf"
    if content.startswith(_OFFICE):
        return _old_office(content, name)
    if content.startswith(_ARCHIVES) or content[257:263] == b"ustar\0":
        raise unsupported(name, "an archive other than a zip", "Unpack it, and add the files or the folder")
    return "mail" if is_mail(content) else "text"


def is_mail(content: bytes) -> bool:
    head = content[:_SAMPLE].replace(b"\r\n", b"\n").partition(b"\n\n")[0]
    return bool(_ANY_HEADER.match(head) and _MIME_HEADER.search(head))


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _old_office(content: bytes, name: str) -> Container:
    def holds(stream: str) -> bool:
        return stream.encode("utf-16-le") in content

    if holds("EncryptedPackage"):
        raise password_protected(name)
    if holds("__properties_version"):
        raise unsupported(name, "an Outlook message (.msg)", "Save it as .eml or as text, and add that")
    if holds("Workbook") and not holds("WordDocument"):
        return "xls"
    raise unsupported(name, "an old Word (.doc) or Office file", "Save it as docx or PDF, and add that")


def zip_format_of(members: Collection[str], name: str) -> ZipFormat:
    for member, what in _UNREAD_ZIPS.items():
        if member in members:
            raise unsupported(name, what, "Save it as PDF, and add that")
    if known := next((form for member, form in _ZIP_FORMATS.items() if member in members), None):
        return known
    shown = [member for member in members if not is_hidden(member)]
    return "pictures" if shown and all(map(is_picture, shown)) else "archive"


def is_picture(file_name: str) -> bool:
    return file_name.lower().endswith(PICTURE_SUFFIXES)


def is_hidden(path: str) -> bool:
    """Whether a file in a folder or an archive is one that a system left there, and nobody sees."""
    parts = path.lower().split("/")
    return parts[-1] in ("thumbs.db", "desktop.ini", "comicinfo.xml") or any(
        part.startswith((".", "~$", "__macosx")) and part not in (".", "..") for part in parts
    )


def text_format_of(text: str, name: str) -> TextFormat:
    sample, name = text[:_SAMPLE].lstrip(), name.lower()
    if sample.startswith("<") and _HTML_OPENING.search(sample):
        return "html"
    headings = len(_MARKDOWN_HEADING.findall(sample))
    signs = headings + len(_MARKDOWN_SIGN.findall(sample))
    tags = len(_HTML_TAG.findall(sample))
    named_markdown = name.endswith((".md", ".markdown"))
    if tags and name.endswith((".html", ".htm", ".xhtml")) and tags > signs:
        return "html"
    if tags > max(3, 4 * signs, sample.count("\n") / 4) and not (named_markdown and signs):
        return "html"
    # One "# of units" in a long text does not make it Markdown.
    marked_up = signs >= max(2, len(sample) / 5000) or sample.startswith("# ")
    return "markdown" if marked_up or (named_markdown and signs) else "text"


def unsupported(name: str, what: str, way_out: str = f"Add the rules as {_FORMATS}") -> UmpireError:
    return UmpireError("unsupported-format", f"{name} is {what}, which Umpire cannot read. {way_out}.")


def empty(name: str, only_marks: bool) -> UmpireError:
    if only_marks:
        way_out = "To read pictures of pages by OCR, add them as files of their own, or save it as PDF."
        return UmpireError("empty-file", f"{name} holds no text, only pictures or objects. {way_out}")
    return UmpireError("empty-file", f"{name} holds no text. Check that it is the file you meant to add.")


def damaged(name: str, what: str) -> UmpireError:
    return UmpireError(
        "damaged-file",
        f"{name} is a damaged {what}, perhaps cut short. Download or save it again, and add the new copy.",
    )


def password_protected(name: str) -> UmpireError:
    return UmpireError(
        "password-protected",
        f"{name} is password-protected. Open it with its password, save a copy without one, and add that.",
    )
