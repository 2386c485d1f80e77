"""Telling a file's format from its content, since extensions lie."""

import re
from typing import Literal

from rules_index.errors import UmpireError

Container = Literal["pdf", "zip", "text"]
TextFormat = Literal["html", "markdown", "text"]

_FORMATS = "PDF, HTML, docx, Markdown or text"
_IMAGES = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_ARCHIVES = (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_SAMPLE = 200_000
_HTML_OPENING = re.compile(r"<(?:!doctype\s{1,9}html|html|head|body)[\s>]", re.IGNORECASE)
_HTML_TAG = re.compile(
    r"</?(?:p|div|br|h[1-6]|li|d[ltd]|tr|td|table|span|font|b|pre)(?:\s[^<>]{0,500})?/?>", re.I
)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} {1,4}\S", re.MULTILINE)
_MARKDOWN_SIGN = re.compile(r"\*\*\w[^*\n]{0,200}\*\*|^\|? ?:?-{3,99}:? ?\||\]\((?:http|#)", re.MULTILINE)


def container_of(content: bytes, name: str) -> Container:
    """What kind of file this is. Those that Umpire knows but cannot read are refused here."""
    if content.startswith(b"%PDF") or (_PDF.search(content[:1024]) and b"endobj" in content[:_SAMPLE]):
        return "pdf"
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if content.startswith(_IMAGES) or (content.startswith(b"RIFF") and content[8:12] == b"WEBP"):
        raise unsupported(name, "a picture", "Save the scanned pages as one PDF, and add that")
    if content.startswith(_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise password_protected(name)
        raise unsupported(name, "an old Word (.doc) or Office file", "Save it as docx or PDF, and add that")
    if content.startswith(b"{\\rtf"):
        raise unsupported(name, "a Rich Text (.rtf) file", "Save it as docx or PDF, and add that")
    if content.startswith(_ARCHIVES) or content[257:263] == b"ustar\0":
        raise archive(name)
    return "text"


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


def archive(name: str) -> UmpireError:
    return unsupported(name, "an archive", "Unpack it, and add the files or the folder")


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
