"""The parts of a MIME message (RFC 2045-2049), in the order in which a mail program shows them."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect, MessageError
from email.message import Message
from typing import Literal, NamedTuple

from rules_index.read import limits
from rules_index.read.decode import clean_text
from rules_index.read.detect import damaged

# Where a mailbox's next message begins: "From " and a header, after a blank line (RFC 4155).
_NEXT_MESSAGE = re.compile(rb"(?<=\n)\r?\n(?=From \S+ [^\n]*\n[A-Za-z][\w-]*: )")
# What the plain copy of a message cannot show.
_RICH = re.compile(rb"<(?:table|s|strike|del)[\s>]|line-through", re.IGNORECASE)
_MARKUP = re.compile(rb"<style[^<>]*>[^<]*|<[^<>]*>|&#?\w{1,10};", re.IGNORECASE)
_WORD = re.compile(rb"[A-Za-z0-9]+")
_WHOLE_COPY = 0.8
"""A plain copy with less than this share of the words is a preview, or only points to the HTML."""
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_MALFORMED = (ValueError, LookupError, RecursionError, AttributeError, TypeError, MessageError)
"""What Python's parser raises on headers that break the rules."""


_DEEPEST = 40


class Part(NamedTuple):
    role: Literal["headers", "text", "picture", "attachment"]
    """A "picture" is shown among the text."""
    message: Message
    related: tuple[Message, ...] = ()
    """The style sheets and pictures that go with a page."""


class Mail:
    """A message, or all those of a mailbox."""

    def __init__(self, content: bytes, name: str) -> None:
        self._name = name
        sources = _NEXT_MESSAGE.split(content) if content.startswith(b"From ") else [content]
        try:
            messages = [message_from_bytes(source) for source in sources]
            self.parts = [part for message in messages for part in self._message(message, 0)]
            self.cut_short = any(
                isinstance(defect, CloseBoundaryNotFoundDefect)
                for each in messages
                for defect in each.defects
            )
        except _MALFORMED as error:
            raise damaged(name, "e-mail") from error
        first = messages[0]
        self.is_saved_page = "To" not in first and any(
            "Content-Location" in each for each in (first, *_parts(first))
        )

    def _message(self, message: Message, depth: int) -> Iterator[Part]:
        yield Part("headers", message)
        yield from self._within(message, (), depth)

    def _within(self, part: Message, related: tuple[Message, ...], depth: int) -> Iterator[Part]:
        if depth > _DEEPEST:
            raise limits.too_deep(self._name)
        form, parts = part.get_content_type(), _parts(part)
        if form == "message/rfc822" and parts:
            yield from self._message(parts[0], depth + 1)
        elif parts:
            related = tuple(parts) if form == "multipart/related" else related
            for each in _shown(part, parts):
                yield from self._within(each, related, depth + 1)
        elif form in ("text/plain", "text/html") and not file_name(part) and not _is_attached(part):
            yield Part("text", part, related)
        elif form.startswith("multipart/"):  # its boundary is missing
            yield Part("text", part)
        elif form not in _SIGNATURES:
            yield Part(
                "picture" if form.startswith("image/") and not _is_attached(part) else "attachment", part
            )


def _shown(whole: Message, parts: list[Message]) -> list[Message]:
    """Of related parts, the page (RFC 2387) and then its frames: its pictures are marked in it."""
    match whole.get_content_subtype():
        case "alternative":
            return [_best(parts)]
        case "related":
            start = whole.get_param("start")
            root = next((each for each in parts if start and each["Content-ID"] == start), parts[0])
            others = (each for each in parts if each.get_content_type() == "text/html" or _is_attached(each))
            return [root, *(each for each in others if each is not root)]
    return parts


def _parts(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [each for each in payload if isinstance(each, Message)]


def content_of(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _best(copies: list[Message]) -> Message:
    """The plain copy, whose ">" marks tell who is speaking, unless another holds what it cannot."""
    plain = next((each for each in copies if each.get_content_type() == "text/plain"), None)
    rich = [each for each in copies if each.get_content_type() == "text/html" or each.is_multipart()]
    if not plain or not rich:
        return plain or (rich or copies)[-1]
    source = b"".join(content_of(each) for each in rich[-1].walk() if each.get_content_type() == "text/html")
    words = set(_WORD.findall(_MARKUP.sub(b" ", source).lower()))
    stub = len(words.intersection(_WORD.findall(content_of(plain).lower()))) < _WHOLE_COPY * len(words)
    return rich[-1] if stub or rich[-1].is_multipart() or _RICH.search(source) else plain


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment"


def addresses(part: Message) -> Iterator[str]:
    yield header(part, "Content-Location")
    yield f"cid:{header(part, 'Content-ID').strip('<>')}"


def header(part: Message, name: str) -> str:
    return _words(next((value for key, value in part.raw_items() if key.lower() == name.lower()), ""))


def file_name(part: Message) -> str:
    try:
        return _words(part.get_filename() or "")
    except _MALFORMED:
        return ""


def _words(value: str) -> str:
    """A header's text on one line, with its encoded words (RFC 2047) decoded."""
    try:
        value = str(policy.default.header_fetch_parse("Subject", value[:2000]))
    except _MALFORMED:
        value = value[:2000]
    return " ".join(clean_text(value).split())
