"""A file, in any format, to blocks of text in reading order."""

from rules_index.errors import UmpireError
from rules_index.model.blocks import Reading
from rules_index.progress import Progress, silent
from rules_index.read import limits

SUFFIXES = frozenset(
    {".pdf", ".html", ".htm", ".xhtml", ".docx", ".md", ".markdown", ".txt", ".text", ".eml"}
)
"""The files that are taken from a folder. A file that is named outright may be called anything."""


def read_document(content: bytes, name: str, progress: Progress = silent) -> Reading:
    """Read a file, whose format is told from its content. `name` is for messages."""
    limits.check_bytes(len(content), name)
    reading = _read(content, name, progress)
    limits.check_characters(sum(len(block.text) for block in reading.blocks), name)
    if all(block.place == "furniture" for block in reading.blocks):
        raise UmpireError("empty-file", f"{name} holds no text. Check that it is the file you meant to add.")
    return reading


def _read(content: bytes, name: str, progress: Progress) -> Reading:
    # Each format's libraries are slow to load, so only the one that is needed is imported.
    from rules_index.read.detect import container_of

    match container_of(content, name):
        case "pdf":
            from rules_index.read.pdf import read_pdf

            return read_pdf(content, name, progress)
        case "zip":
            from rules_index.read.docx import read_docx

            return read_docx(content, name)
        case "text":
            return _read_text(content, name)


def _read_text(content: bytes, name: str) -> Reading:
    from rules_index.read.decode import decode_text
    from rules_index.read.detect import text_format_of

    if len(content) > limits.MAX_MARKUP_BYTES:
        raise limits.too_large(
            name, f"more than {limits.MAX_MARKUP_BYTES // limits.MEGABYTE} MB of text and markup"
        )
    if content.isascii() and not any(sign in content[:4096] for sign in (b"<", b"\0")):
        # A byte is a character here, so there is no need to decode it before refusing.
        limits.check_characters(len(content), name)
    text = decode_text(content, name)
    form = text_format_of(text, name)
    if form == "html":
        from rules_index.read.html import read_html

        return read_html(text, name)
    limits.check_characters(len(text), name)
    if form == "markdown":
        from rules_index.read.markdown import read_markdown

        return Reading(tuple(read_markdown(text)), form)
    from rules_index.read.text import read_text

    return Reading(tuple(read_text(text)), form)
