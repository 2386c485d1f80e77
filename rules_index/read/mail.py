"""Saved e-mail, with its attachments; and MHTML, which is a web page saved in the same form."""

import re
from collections.abc import Callable, Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message
from urllib.parse import urljoin

from rules_index.errors import UmpireError
from rules_index.model.blocks import Block, Reading
from rules_index.model.unread import mark
from rules_index.read import limits
from rules_index.read.decode import clean_text, decode_text
from rules_index.read.detect import damaged

ReadText = Callable[[str, str], Reading]
"""Reads decoded text, given its name."""
ReadFile = Callable[[bytes, str], Reading]

# Where a mailbox's next message begins: "From " and a header, after a blank line (RFC 4155).
_NEXT_MESSAGE = re.compile(rb"(?<=\n)\r?\n(?=From \S+ [^\n]*\n[A-Za-z][\w-]*: )")
# What the plain copy of a message cannot show.
_RICH = re.compile(rb"<(?:table|s|strike|del)[\s>]|line-through", re.IGNORECASE)
_STUB = 200
"""A plain copy as short as this may only say that the message is in HTML."""
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_MALFORMED = (ValueError, LookupError, RecursionError, AttributeError, TypeError, MessageError)
"""What Python's parser raises on headers that break the rules."""


def read_mail(content: bytes, name: str, read_text: ReadText, read_file: ReadFile) -> Reading:
    """The subject, date, text and attachments of each message, in that order, as one document."""
    reader = _Reader(name, read_text, read_file)
    sources = _NEXT_MESSAGE.split(content) if content.startswith(b"From ") else [content]
    try:
        messages = [message_from_bytes(source) for source in sources]
    except _MALFORMED as error:
        raise damaged(name, "e-mail") from error
    saved_page = _is_saved_page(messages[0])
    for message in messages:
        reader.message(message, headed=not saved_page)
    return Reading(
        tuple(reader.blocks), "mhtml" if saved_page else "eml", tuple(dict.fromkeys(reader.doubts))
    )


def _is_saved_page(message: Message) -> bool:
    """Its subject is the page's title, and its date only the day that it was saved."""
    return "To" not in message and any("Content-Location" in part for part in (message, *_parts(message)))


class _Reader:
    def __init__(self, name: str, read_text: ReadText, read_file: ReadFile) -> None:
        self.blocks: list[Block] = []
        self.doubts: list[str] = []
        self._name, self._read_text, self._read_file = name, read_text, read_file
        self._attachments = 0

    def message(self, message: Message, headed: bool = True, depth: int = 0) -> None:
        if headed:
            date = _header(message, "Date")
            self.blocks += map(Block, filter(None, [_header(message, "Subject"), date and f"Date: {date}"]))
        self._part(message, [], depth)

    def _part(self, part: Message, related: list[Message], depth: int) -> None:
        """`related` holds the style sheets and pictures that go with a page."""
        if depth > limits.MAX_NESTING // 50:
            raise limits.too_deep(self._name)
        form, parts = part.get_content_type(), _parts(part)
        if any(type(defect).__name__ == "CloseBoundaryNotFoundDefect" for defect in part.defects):
            self.doubts.append("The file is cut short, and its end is missing.")
        if form == "message/rfc822" and parts:
            self.message(parts[0], depth=depth + 1)
        elif form == "multipart/alternative" and parts:
            self._part(_best(parts), related, depth + 1)
        elif form == "multipart/related" and parts:
            self._related(part, parts, depth + 1)
        elif parts:
            for each in parts:
                self._part(each, related, depth + 1)
        elif form in ("text/plain", "text/html") and not _file_name(part):
            self._body(part, related)
        elif form not in _SIGNATURES:
            self._attachment(part)

    def _related(self, whole: Message, parts: list[Message], depth: int) -> None:
        """The root is the page (RFC 2387). Its frames are read after it; its pictures are marked in it."""
        start = whole.get_param("start")
        root = next((each for each in parts if start and each["Content-ID"] == start), parts[0])
        self._part(root, parts, depth)
        for each in parts:
            if each is not root and (each.get_content_type() == "text/html" or _is_attached(each)):
                self._part(each, parts, depth)

    def _body(self, part: Message, related: list[Message]) -> None:
        text = self._decoded(part)
        if part.get_content_type() == "text/html":
            from rules_index.read.html import read_html

            reading = read_html(text, self._name, lambda address: self._sheet(address, part, related))
        else:
            flowed = str(part.get_param("format")).lower() == "flowed"
            text = _unflowed(text, str(part.get_param("delsp")).lower() == "yes") if flowed else text
            reading = self._read_text(text, self._name)
        self.blocks += reading.blocks
        self.doubts += reading.doubts

    def _decoded(self, part: Message) -> str:
        decoded = decode_text(_payload(part), self._name, part.get_content_charset())
        self.doubts += decoded.doubts
        return decoded.text

    def _sheet(self, address: str, page: Message, related: list[Message]) -> str:
        try:
            wanted = (address, urljoin(_header(page, "Content-Location"), address))
        except ValueError:
            return ""
        sheets = (each for each in related if each.get_content_type() == "text/css")
        named = (each for each in sheets if any(known in wanted for known in _addresses(each)))
        return next((_payload(each).decode("utf-8", "replace") for each in named), "")

    def _attachment(self, part: Message) -> None:
        name = _file_name(part) or part.get_content_type()[:60]
        self._attachments += 1
        if self._attachments > limits.MAX_ARCHIVE_DOCUMENTS:
            raise limits.too_large(self._name, f"more than {limits.MAX_ARCHIVE_DOCUMENTS} attachments")
        try:
            reading = self._attached(part, name)
        except UmpireError as error:
            self.blocks.append(Block(mark("attachment", name), place="caption"))
            self.doubts.append(error.message)
            return
        self.blocks += reading.blocks
        self.doubts += (f"{name}: {doubt}" for doubt in reading.doubts)
        limits.check_characters(sum(len(block.text) for block in self.blocks), self._name)

    def _attached(self, part: Message, name: str) -> Reading:
        if part.get_content_maintype() == "image" and not _is_attached(part):
            return Reading((Block(mark("picture", name), place="caption"),), "picture")
        content = _payload(part)
        if part.get_content_maintype() == "text" and part.get_content_charset():
            content = self._decoded(part).encode()
        return self._read_file(content, name)


def _parts(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [each for each in payload if isinstance(each, Message)]


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _best(copies: list[Message]) -> Message:
    """The plain copy, whose ">" marks tell who is speaking, unless another holds what it cannot."""
    plain = next((each for each in copies if each.get_content_type() == "text/plain"), None)
    rich = [each for each in copies if each.get_content_type() == "text/html" or each.is_multipart()]
    if not plain or not rich:
        return plain or (rich or copies)[-1]
    source = b"".join(_payload(each) for each in rich[-1].walk() if each.get_content_type() == "text/html")
    words = len(re.sub(rb"<[^<>]*>", b" ", source).split())
    stub = len(_payload(plain)) < _STUB and 2 * len(_payload(plain).split()) < words
    return rich[-1] if stub or rich[-1].is_multipart() or _RICH.search(source) else plain


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment"


def _addresses(part: Message) -> Iterator[str]:
    yield _header(part, "Content-Location")
    yield f"cid:{_header(part, 'Content-ID').strip('<>')}"


def _header(part: Message, name: str) -> str:
    return _words(next((value for key, value in part.raw_items() if key.lower() == name.lower()), ""))


def _file_name(part: Message) -> str:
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


def _unflowed(text: str, delete_space: bool) -> str:
    """Join the lines that end in a space, as RFC 3676 has it."""
    lines: list[list[str]] = []
    flowing: str | None = None
    for line in text.split("\n"):
        quotes = line[: len(line) - len(line.lstrip(">"))]
        words = line[len(quotes) :].removeprefix(" ")
        if flowing != quotes:
            lines.append([f"{quotes} " if quotes else ""])
        flowing = quotes if words.endswith(" ") and words != "-- " else None
        lines[-1].append(words[:-1] if delete_space and flowing is not None else words)
    return "\n".join(map("".join, lines))
