"""Going over what OCR read: its usual slips are mended, and what it doubted is marked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean

from rules_index.read.layout.lines import MARKER
from rules_index.read.layout.page import DOUBTED
from rules_index.read.scan.rereading import SURE
from rules_index.read.scan.tesseract import TextLine, Word

_LEGIBLE = 45
"""Of a line, out of 100. Below this are the marks that maps and pictures are taken for."""
_DOUBTED_WORD = 90
"""Tesseract often doubts "a" or "the" and is right, so a word is marked only if it is unknown too."""
_BULLETS = frozenset("¢«»°®e*+")
_SPECKS = ".~\\_`^"
"""What dust, and the stub of a rule, are taken for."""
_LETTERS = re.compile(r"[A-Za-z]+(?:['’]s)?")
_SMALL_L_FOR_I = re.compile(r"^l(?=[fnt]$)")
_SMALL_L_FOR_1 = re.compile(r"(?<=\b([A-Z]))l\b")
"""As in "D1/Al", in a document that has results such as "A2"."""
_COUNTED = re.compile(r"\b([A-Z])\d\b")
_SHORT_WORDS = (
    "a",
    "an",
    "as",
    "at",
    "be",
    "by",
    "can",
    "if",
    "in",
    "is",
    "it",
    "of",
    "on",
    "or",
    "the",
    "to",
)
"""Tight type loses the space beside these: "agame", "willbe"."""
_FIGURE_AND_WORD = re.compile(r"(\d+)([a-z]{3,})|(a)(\d[\d.]*)")
"""As in "6soft" and "a0.5"."""


class Proofreader:
    """Knows English, and the words that the document itself uses with confidence."""

    def __init__(self, lines: Iterable[TextLine]) -> None:
        from spellchecker import SpellChecker

        self._english = SpellChecker()
        sure = [word.text for line in lines for word in line.words if word.confidence >= SURE]
        self._counted = Counter(letter for text in sure for letter in _COUNTED.findall(text))
        self._used = Counter(letters.lower() for text in sure for letters in _LETTERS.findall(text))

    def is_text(self, line: TextLine) -> bool:
        """Whether a line is words or figures, and not a piece of a picture."""
        confidence = mean(word.confidence for word in line.words)
        known = [each for word in line.words for each in _LETTERS.findall(word.text) if each in self._english]
        longest = max(map(len, known), default=0)
        if longest > 4 or confidence >= SURE:
            return True
        figures = any(letter.isdigit() for word in line.words for letter in word.text)
        confirmed = all(word.confirmed for word in line.words)
        return (longest > 2 or figures) and (confidence >= _LEGIBLE or confirmed)

    def proofed(self, line: TextLine) -> Iterator[tuple[Word, str]]:
        """Each word that stands, with the text that it is to have."""
        words = [word for word in line.words if word.text.strip(_SPECKS)]
        for at, word in enumerate(words):
            if at == 0 and word.text in _BULLETS and words[1:] and not words[1].text[0].isdigit():
                yield word, "•"
            elif word.text == "|":
                yield from ((word, text) for text in _bar(words, at, line.size))
            else:
                broken = word.text.endswith("-") or (at == 0 and word.text[0].islower())
                text = _SMALL_L_FOR_I.sub("I", word.text.strip("_"))
                text = _SMALL_L_FOR_1.sub(lambda found: "1" if self._counted[found[1]] > 1 else "l", text)
                text = text if broken else self._spaced(text)
                # The outline checks a case's number against its neighbours.
                numbers_a_case = at == 0 and words[1:] and MARKER.fullmatch(text)
                doubted = self._is_doubted(word, text) and not (numbers_a_case or text.endswith("-"))
                stem, ending = _parts(text)
                yield word, stem + DOUBTED + ending if doubted and stem else text

    def _is_known(self, letters: str) -> bool:
        return letters.replace("’", "'") in self._english or self._used[letters.lower()] > 1

    def _is_doubted(self, word: Word, text: str) -> bool:
        if any(map(str.isdigit, text)):
            return word.confidence < (_LEGIBLE if word.confirmed else SURE)
        return word.confidence < _DOUBTED_WORD and not all(map(self._is_known, _LETTERS.findall(text)))

    def _spaced(self, text: str) -> str:
        """With the space put back between two words that were read as one."""
        stem, ending = _parts(text)
        if (found := _FIGURE_AND_WORD.fullmatch(stem)) and (found[2] or "a") in self._english:
            return " ".join(filter(None, found.groups())) + ending
        if not (stem.isalpha() and stem[1:].islower()) or stem in self._english:
            return text
        cuts = [len(short) for short in _SHORT_WORDS if stem.lower().startswith(short)]
        cuts += [len(stem) - len(short) for short in _SHORT_WORDS[1:] if stem.endswith(short)]
        for cut in cuts:
            halves = stem[:cut], stem[cut:]
            if all(
                half in self._english and self._used[half.lower()] > self._used[stem.lower()]
                for half in halves
            ):
                return " ".join(halves) + ending
        return text


def _parts(text: str) -> tuple[str, str]:
    """A word, and the punctuation after it."""
    stem = text.rstrip('.,;:!?)]”"')
    return stem, text[len(stem) :]


def _bar(words: Sequence[Word], at: int, size: float) -> Iterator[str]:
    """Tesseract takes both a lone 1 and the rule of a table for a bar."""
    if 0 < at < len(words) - 1 and words[at + 1].box.left - words[at - 1].box.right <= 1.7 * size:
        yield "1" if words[at - 1].text.isalpha() and words[at + 1].text[0].islower() else "|"
