"""The numbers of an unusual shape that an erratum may name. A sheet is read without its book.

So the words round a number must show that it is a case. Compiling then checks it against the book.
"""

import re

from rules_index.model.number import HYPHENATED, PREFIXED

_LEADING_WORD = r"(?i:art\.?|reg\.|article|law|clause|regulation)|[A-Z]{2,3}"
_WORD_LED = rf"(?:(?:{_LEADING_WORD})[ ]|(?i:art\.))\d{{1,4}}(?:\.\d{{1,3}}){{0,3}}[a-z]?"
"""As in "Art. 5", "Law 12" and "SR 3.1"."""
_FIGURES = rf"{HYPHENATED}|\d{{1,3}}(?:[/:]\d{{1,3}}){{1,3}}[a-z]?|\d{{1,3}}[A-Z]\d{{0,2}}|\d{{3}}[a-z]?"
"""As in 5-1, 4/2, 7B and 110, which could also be a die roll, odds, a hex or an amount."""
_LETTER_LED = rf"{PREFIXED}|[A-Z]\d{{3}}[a-z]?|[A-Z]{{1,4}}-\d{{1,3}}(?:\.\d{{1,3}})?|§\d{{1,4}}"
"""As in r203, R203, MOV-3 and §12."""
ODD_NUMBER = rf"(?:{_WORD_LED}|{_LETTER_LED}|{_FIGURES})(?!\w|[-./:]\d)"
"""Any of those. It has no groups, and fits into a verbose pattern."""

ARTICLE = r"(?i:art\.?|article)[ ]?\d"
"""The start of a number that can be nothing but a case's."""

_ODD_NUMBER = re.compile(ODD_NUMBER)
_PLACED = re.compile(
    rf"""(?: ^(?i:in|under|add[ ]to)[ ]                                   # In 7B, change
           | ^(?i:delete|ignore|strike)[ ](?=\S+(?:[ ]\d+)?\.?$)          # Delete 7B.
           | ^(?i:replace|change|amend|rewrite)[ ](?=\S+(?:[ ]\d+)?[ ](?:to[ ]read|with[ ]the[ ]following))
           | \b(?:sentences?|paragraphs?|line|end|text)[ ](?:of|in|to|from)[ ]  # the last sentence of 7B
           | (?<=[^\w\s,])[ ](?:in|from)[ ]                               # Change "one" to "two" in 7B
           | \b(?i:rule|case|section)[ ]
         )(?P<number>{ODD_NUMBER})(?=[,.:]|$|[ ](?:to|with|change|replace|delete|add|insert)\b)""",
    re.VERBOSE,
)


def is_odd(number: str) -> bool:
    return bool(_ODD_NUMBER.fullmatch(number))


def placed_number(instruction: str) -> tuple[int, int] | None:
    """Where an instruction gives such a number as the place of its change. Its quotations are masked."""
    found = _PLACED.search(instruction)
    return found.span("number") if found else None
