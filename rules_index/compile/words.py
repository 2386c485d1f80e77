"""Crude word matching, for telling whether two short texts speak of the same thing."""

import re
from functools import lru_cache

NEGATION = re.compile(r"\b(?:not?|never|unless|except|cannot|neither|nor|without)\b|n['’]t\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?:ations?|ments?|ings?|ies|ied|ed|es|(?<!s)s|als?|ers?|e|y)$")
_FILLER = frozenset(
    """a about after all also an and any are as at be been before being both but by can case cases could do
    does each for from had has have he her his however i if in into is it its may must no nor not of on
    only or other per rule rules section see shall should so such than that the their them then there these
    they this those to under until upon was were when where whether which while who will with
    would""".split()  # noqa: SIM905
)
_FIGURES = {
    word: str(value)
    for value, word in enumerate(
        [
            "zero",
            "one",
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "eleven",
            "twelve",
        ]
    )
}


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def figures(text: str) -> frozenset[str]:
    """The numbers in a text, whether spelled out or not."""
    return frozenset(
        _FIGURES.get(word, word) for word in words_of(text) if word in _FIGURES or word[0].isdigit()
    )


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Equal for most inflections of a word, and for its British and American spellings."""
    word = word.replace("our", "or").replace("iz", "is")
    short = _ENDING.sub("", word)
    return short if len(short) >= 3 else word


def topic(text: str) -> frozenset[str]:
    """The stems of the words that carry a text's meaning."""
    words = set(words_of(text)) - _FILLER - _FIGURES.keys()
    return frozenset(stem(word) for word in words if not word.isdigit())


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """The share of the smaller topic that the larger one has too."""
    return len(first & second) / min(len(first), len(second)) if first and second else 0.0


def title_key(title: str) -> str:
    """Equal for titles that differ only in capitals, punctuation, inflection or a leading article."""
    return " ".join(stem(word) for word in words_of(title) if word != "the")


def is_listing(title: str) -> bool:
    """Whether a heading is that of an index or a contents page, which name everything and say nothing."""
    words = words_of(title)
    return len(words) <= 4 and not {"index", "contents"}.isdisjoint(words) and "box" not in words


def slug(text: str, most: int = 3) -> str:
    """The first few words of a name, for an id."""
    return "-".join(words_of(text)[:most])


def id_suffix(document: str) -> str:
    """What follows the "@" in a case's id, where another document has the bare one."""
    return slug(document.rsplit(".", 1)[0], most=6)
