"""Finding quoted words in a case, though the errata's typist spaced, hyphenated or quoted them otherwise."""

import re

from rules_index.compile.merge.draft import Span
from rules_index.parse.errata_words import ELLIPSIS

_ALIKE = str.maketrans("‘’“”–—−‐‑\u00a0", "''\"\"----- ")
_TOKEN = re.compile(r"[^\W_]+|\S")
_ALTERNATIVES = re.compile(r" and/or | or |(?<=[^\W\d])/(?=[^\W\d])", re.IGNORECASE)
_LONGEST = 400
"""In words and marks. Nobody quotes more in order to point at it."""


def find_words(words: str, text: str, any_case: bool = False) -> list[Span]:
    """Where the words stand whole: "2" is not found in "12" or "2.5", nor "rail" in "railway"."""
    ends = ELLIPSIS.split(trimmed(words))
    if len(ends) == 2:
        opening, closing = (find_words(end, text, any_case) for end in ends)
        if len(opening) > 1:
            return opening
        return [(start, end) for start, after in opening for at, end in closing if at >= after]
    tokens = _TOKEN.findall(trimmed(words).translate(_ALIKE))
    if not tokens or len(tokens) > _LONGEST:
        return []
    pattern = r"(?<![^\W_])(?<![Nn]on-)" if tokens[0].isalnum() else ""
    pattern += r"(?<!\d[.,])" if tokens[0][0].isdigit() else ""
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        pattern += (
            "-?"
            if token == "-" and following.isalpha() and len(tokens) > 2 and token is not tokens[0]
            else re.escape(token)
        )
        if following:
            pattern += (
                r"[\s-]{1,3}"
                if token.isalpha() and following.isalpha()
                else r"\s{1,2}"
                if (token + following).isalnum()
                else r"\s{0,2}"
            )
    pattern += r"(?![^\W_])" if tokens[-1].isalnum() else ""
    pattern += r"(?![.,]\d)" if tokens[-1][-1].isdigit() else ""
    return [found.span() for found in re.finditer(pattern, text.translate(_ALIKE), re.I if any_case else 0)]


def trimmed(words: str) -> str:
    """Without the dots that show a quotation to be part of a sentence."""
    words = words.strip()
    for dots in ("...", "…", ". . ."):
        words = words.removeprefix(dots).removesuffix(dots).strip()
    return words


def find_alike(words: str, text: str) -> list[Span]:
    """Where the words stand in any case, or with alternatives written otherwise: "A/B" for "A or B"."""
    choices = _ALTERNATIVES.split(words)
    spellings = {words, *(joint.join(choices) for joint in ("/", " or ", " and/or "))}
    return [span for spelling in sorted(spellings) for span in find_words(spelling, text, any_case=True)]
