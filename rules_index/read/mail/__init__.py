"""Saved e-mail; and MHTML, which is a web page saved in the same form."""

import mimetypes
from collections.abc import Callable, Iterator
from email.message import Message
from functools import partial
from urllib.parse import urljoin

from rules_index.errors import UmpireError
from rules_index.model.blocks import Block, Reading
from rules_index.model.unread import mark
from rules_index.read.decode import decode_text
from rules_index.read.mail.parts import Mail, Part, addresses, content_of, file_name, header

ReadText = Callable[[str, str], Reading]
"""Reads decoded text, given its name."""


def read_mail(content: bytes, name: str, read_text: ReadText) -> Reading:
    """The subject, date and text of each message. Attachments, which are read apart, are only named."""
    mail = Mail(content, name)
    blocks: list[Block] = []
    doubts = ["The file is cut short, and its end is missing."] * mail.cut_short
    for part in mail.parts:
        if part.role == "text":
            reading = _text(part, name, read_text)
            blocks += reading.blocks
            doubts += reading.doubts
        elif part.role == "picture":
            blocks.append(Block(mark("picture", file_name(part.message)), place="caption"))
        elif part.role == "attachment":
            blocks.append(Block(f"Attached: {_name_of(part.message)}", place="caption"))
        elif not mail.is_saved_page:  # whose subject is its title, and whose date the day it was saved
            subject, date = header(part.message, "Subject"), header(part.message, "Date")
            blocks += map(Block, filter(None, [subject, date and f"Date: {date}"]))
    return Reading(tuple(blocks), "mhtml" if mail.is_saved_page else "eml", tuple(dict.fromkeys(doubts)))


def attachments_of(content: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    """Each attachment's name and content."""
    for role, part, _ in Mail(content, name).parts:
        if role == "attachment":
            yield _name_of(part), _standing_alone(part, name)


def _name_of(part: Message) -> str:
    return file_name(part) or f"attachment{mimetypes.guess_extension(part.get_content_type()) or ''}"


def _standing_alone(part: Message, name: str) -> bytes:
    """Text is put into UTF-8, since only the message says what encoding it is in."""
    content, charset = content_of(part), part.get_content_charset()
    if not charset or charset == "utf-8" or content.isascii():
        return content
    try:
        return decode_text(content, name, charset).text.encode()
    except UmpireError:  # it is not text after all
        return content


def _text(part: Part, name: str, read_text: ReadText) -> Reading:
    message = part.message
    decoded = decode_text(content_of(message), name, message.get_content_charset())
    if message.get_content_type() == "text/html":
        from rules_index.read.html import read_html

        reading = read_html(decoded.text, name, partial(_sheet, part))
    elif str(message.get_param("format")).lower() == "flowed":
        reading = read_text(_unflowed(decoded.text, str(message.get_param("delsp")).lower() == "yes"), name)
    else:
        reading = read_text(decoded.text, name)
    return Reading(reading.blocks, reading.format, decoded.doubts + reading.doubts)


def _sheet(page: Part, address: str) -> str:
    try:
        wanted = (address, urljoin(header(page.message, "Content-Location"), address))
    except ValueError:
        return ""
    sheets = (each for each in page.related if each.get_content_type() == "text/css")
    named = (each for each in sheets if any(known in wanted for known in addresses(each)))
    return next((content_of(each).decode("utf-8", "replace") for each in named), "")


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
