"""Bytes to clean text, however the file was saved."""

import codecs
import quopri
import re
import unicodedata

from rules_index.errors import UmpireError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 65_536
_MAIL_HEADER = re.compile(rb"^(?:Content-Transfer-Encoding|MIME-Version):", re.IGNORECASE | re.MULTILINE)
_ANY_HEADER = re.compile(rb"[A-Za-z][\w-]{1,60}: |From ")
# A line of the encoding's full width that ends in "=", or an escaped space, quote or dash.
_QUOTED_PRINTABLE = re.compile(rb"^[^\n]{60,76}=\r?$|=20\r?$|=E2=80=|=C[23]=[89AB]|=9[2-7]", re.MULTILINE)
_ESCAPE_CODES = re.compile(
    r"""(?:\x1b\[|\x9b)[0-?]{0,40}[ -/]{0,4}[@-~]          # colours and cursor moves
      | \x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)         # window titles and links
    """,
    re.VERBOSE,
)
_LINE_ENDS = re.compile(r"\r{1,2}\n|[\r\x0b\x85\u2028\u2029]")
# Control characters but tab, line feed and form feed; zero-width and direction marks.
_UNPRINTED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SPACES = re.compile(r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_LIGATURES = re.compile(r"[\ufb00-\ufb06]")
_SOFT_HYPHEN = re.compile(r"\xad(\n?)")
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f\ufffd]")


def decode_text(content: bytes, name: str) -> str:
    """The file's text, with "\\n" line ends and nothing in it that a terminal would obey."""
    text = _mail_body(content) or _decode(_unquote(content))
    sample = text[:_SAMPLE]
    if len(_BINARY.findall(sample)) > max(len(sample) / 20, 2):
        raise UmpireError(
            "not-text", f"{name} is not a text file. Add the rules as PDF, HTML, docx, Markdown or text."
        )
    return clean_text(text)


def clean_text(text: str) -> str:
    """Text without control characters, escape codes, odd spaces or ligatures."""
    text = _LINE_ENDS.sub("\n", _ESCAPE_CODES.sub("", text))
    text = _SPACES.sub(" ", _UNPRINTED.sub("", text))
    if text.isascii():
        return text
    text = _SOFT_HYPHEN.sub(lambda found: "-\n" if found[1] else "", text)
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text.replace("\u2011", "-").replace("\u2010", "-"))


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    sample = content[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:
        return content.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    text = content.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    # A few stray bytes do not make a UTF-8 file into another encoding.
    return text if damaged <= sound else _decode_legacy(content)


def _decode_legacy(content: bytes) -> str:
    """Windows-1252, unless so much of the text is beyond ASCII that it must be another alphabet."""
    sample = content[:_SAMPLE]
    if len(sample.decode("ascii", "ignore")) < 0.7 * len(sample):
        from charset_normalizer import from_bytes

        guess = from_bytes(sample).best()
        return content.decode(guess.encoding if guess else "ascii", "replace")
    return content.decode("cp1252", "replace")


def _unquote(content: bytes) -> bytes:
    """Undo quoted-printable in a message that was saved without its headers."""
    signs = len(_QUOTED_PRINTABLE.findall(content[:_SAMPLE]))
    if signs >= max(2, min(len(content), _SAMPLE) // 2000) and content.isascii():
        return quopri.decodestring(content)
    return content


def _mail_body(content: bytes) -> str | None:
    """The subject, date and plain text of a saved e-mail; None for any other file."""
    head = content[:_SAMPLE].replace(b"\r\n", b"\n").partition(b"\n\n")[0]
    if not (_ANY_HEADER.match(head) and _MAIL_HEADER.search(head)):
        return None
    from email import message_from_bytes, policy

    try:
        message = message_from_bytes(content, policy=policy.default)
        body = message.get_body(("plain",))
        payload = body.get_payload(decode=True) if body else None
        date = f"Date: {message['Date']}" if message["Date"] else ""
        lines = [str(message["Subject"] or ""), date]
    except (ValueError, LookupError, RecursionError):
        return None
    return "\n\n".join([*filter(None, lines), _decode(payload)]) if isinstance(payload, bytes) else None
