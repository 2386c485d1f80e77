"""Bytes to clean text, however the file was saved."""

import quopri
import re
import unicodedata
from itertools import islice

from msgspec import Struct

from rules_index.errors import UmpireError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("cp1252", "mac-roman", "cp1250", "cp1251")
"""What a file may be in that does not say. With more to choose from, a lone ½ is taken for a letter."""
_SAMPLE = 65_536
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
# The zeros of UTF-16, and the escapes of Japanese mail.
_OTHER_CODES = re.compile(rb"\x00|\x1b\$")
# <meta charset="windows-1250">, or the like in an http-equiv or an XML declaration.
_DECLARATION = re.compile(
    rb"""<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,50}?encoding)\s*=\s*["']?([\w:.-]{2,40})""", re.I
)
_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
# "=2", "=25": an equals sign that no encoder of quoted-printable writes (RFC 2045, 6.7).
_NOT_QUOTED_PRINTABLE = re.compile(rb"=(?![ \t]*\r?$|3D|0[9ACD]|20|2E|46|[89A-F][0-9A-F])", re.MULTILINE)
# A full line broken with "=", or what "’" and "é" become.
_QUOTED_PRINTABLE = re.compile(
    rb"^[^\n]{68,75}=\r?$|=E2=[89][0-9A-F]=|=C[23]=[89AB]|[a-z]=92(?:[dmst]|ll|[rv]e)\b", re.MULTILINE
)
_UNQUOTED = "It was read as an e-mail's coded text, in which “=20” is a space. Check any rule that has a “=”."
# What ’, –, ½ and × become when UTF-8 is opened as Windows-1252.
_GARBLED = re.compile("â€[™œ“”]|Â[¼½¾±°]|Ã[—·]")
_ESCAPE_CODES = re.compile(
    r"""(?:\x1b\[|\x9b)[0-?]{0,40}[ -/]{0,4}[@-~]          # colours and cursor moves
      | \x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)         # window titles and links
    """,
    re.VERBOSE,
)
_LINE_ENDS = re.compile(r"\r{1,2}\n|[\r\x0b\x85\u2028\u2029]")
# Control characters but tab, line feed and form feed; zero-width and direction marks; halves of a character.
_UNPRINTED = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
# Emoji and some scripts need the joiners, which elsewhere only split a word for the search.
_STRAY_JOINER = re.compile(r"(?<![^\x00-\x7f])[\u200c\u200d]+")
_SPACES = re.compile(r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# Ligatures, and the full-width forms of ASCII.
_OTHER_FORMS = re.compile(r"[\ufb00-\ufb06\uff01-\uff5e]")
# "-2", "1-3", "3 - 1": old programs print a soft hyphen wherever it stands, so authors used it as a sign.
_SOFT_HYPHEN_AS_SIGN = re.compile(r"\xad(?=\n| ?[\d½¼¾])|(?<=[\d\s(])\xad(?![^\W\d])")
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f\ufffd]")


class Decoded(Struct, frozen=True):
    text: str
    """With "\\n" line ends, and nothing in it that a terminal would obey."""
    doubts: tuple[str, ...] = ()


def decode_text(content: bytes, name: str, charset: str | None = None) -> Decoded:
    """The file's text. `charset` is what its wrapping, such as a mail's header, says that it is in."""
    quoted = _is_quoted_printable(content)
    content = quopri.decodestring(content) if quoted else content
    declared = _declared(content, charset)
    encoding = "utf-8" if _is_utf8(content) else _detected(content, (declared,) if declared else _LEGACY)
    text = content.decode(encoding, "replace")
    sample = text[:_SAMPLE]
    if len(_BINARY.findall(sample)) > max(len(sample) / 20, 2):
        raise UmpireError(
            "not-text", f"{name} is not a text file. Add the rules as PDF, HTML, docx, Markdown or text."
        )
    guessed = not (declared or text.isascii() or encoding.lower().startswith("utf"))
    doubts = [_guess_said(text, encoding)] if guessed else []
    if garbled := _GARBLED.search(text):
        doubts.append(f"Some signs were garbled before the file was saved, such as “{garbled[0]}”.")
    return Decoded(clean_text(text), (*[_UNQUOTED] * quoted, *doubts))


def clean_text(text: str) -> str:
    """Text without control characters, escape codes, odd spaces or ligatures."""
    if not text.isprintable():
        text = _LINE_ENDS.sub("\n", _ESCAPE_CODES.sub("", text))
        text = _SPACES.sub(" ", _UNPRINTED.sub("", text))
    if text.isascii():
        return text
    text = _STRAY_JOINER.sub("", text)
    if "\xad" in text:
        text = _SOFT_HYPHEN_AS_SIGN.sub("-", text).replace("\xad", "")
    text = _OTHER_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text.replace("\u2011", "-").replace("\u2010", "-"))


def _is_utf8(content: bytes) -> bool:
    """Whether at least half of its signs are sound UTF-8. Detectors rule UTF-8 out for one stray byte."""
    found = islice(_BEYOND_ASCII.finditer(content.decode("utf-8", "replace")), _SAMPLE)
    signs = [each[0] for each in found if each[0].isprintable()]
    return 2 * signs.count("\ufffd") <= len(signs) and not _OTHER_CODES.search(content[:_SAMPLE])


def _detected(content: bytes, legacy: tuple[str, ...]) -> str:
    import chardet

    found = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_UNICODE + legacy, no_match_encoding=legacy[0]
    )
    return found["encoding"] or "utf-8"


def _declared(content: bytes, charset: str | None) -> str | None:
    """The legacy encoding that the file is said to be in, as browsers understand the name."""
    if not charset and (found := _DECLARATION.search(_COMMENT.sub(b"", content[:4096]))):
        charset = found[1].decode()
    if not charset:
        return None
    import webencodings

    known = webencodings.lookup(charset)
    if not known or known.name.startswith("utf"):
        return None
    from chardet.registry import lookup_encoding

    return lookup_encoding(known.codec_info.name)


def _guess_said(text: str, encoding: str) -> str:
    signs = [each for each in dict.fromkeys(text) if not each.isascii() and each.isprintable()]
    return (
        f"The file does not name its encoding, and was read as {encoding}. "
        f"If these signs are not what it shows, save it as UTF-8: {' '.join(signs[:12])}"
    )


def _is_quoted_printable(content: bytes) -> bool:
    """Whether it is a message that was saved without the headers that would say so."""
    return bool(
        b"=" in content
        and content.isascii()
        and not _NOT_QUOTED_PRINTABLE.search(content)
        and _QUOTED_PRINTABLE.search(content)
    )
