"""Going over what OCR read: its usual slips are mended, and what it doubted is marked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rules_index.read.layout.lines import MARKER
from rules_index.read.layout.page import DOUBTED
from rules_index.read.scan.tesseract import SURE, TextLine, Word
from rules_index.read.scan.vocabulary import DISTINCTIVE, LETTERS, Vocabulary

_LEGIBLE = 45
"""Of a line, out of 100. Below this are the marks that maps and pictures are taken for."""
_CERTAIN = 90
"""Of a word. Tesseract often gives "a" or "the" less and is right, so that alone marks no word."""
_TWINNED = 93
"""Up to this, a word is marked that looks like a much commoner one. Clean print gets about 96."""
_GUESSED = 70
"""Below this, even an English word is marked if it is short and the document has it nowhere else."""
_BULLETS = frozenset("¢«»°®e*+")
_SPECKS = ".~\\_`^"
"""What dust, and the stub of a rule, are taken for."""
_SLIPS = (
    (re.compile(r"^l(?=[fnt]$)"), "I"),  # lf
    (re.compile(r"^[Il](?=st\b)"), "1"),  # Ist
    (re.compile(r"^([COSVWXZ])(?=[a-z]$)(?i:\1)$"), r"\1"),  # Cc, for a letter whose two cases look alike
)
_SMALL_L_FOR_1 = re.compile(r"(?<=\b([A-Z]))l\b")
"""As in "D1/Al", in a document that has results such as "A2"."""
_COUNTED = re.compile(r"\b([A-Z])\d\b")
_FIGURE_AND_WORD = re.compile(r"(\d+)([a-z]{3,})|(a)(\d[\d.]*)")
"""As in "6soft" and "a0.5"."""
_ODD_FIGURE = re.compile(r"\d,\d\d?(?!\d)|\d[OolI]\b|\b[OolI]\d|\d[OolI]\d|[{}|£€¢\\]")
"""A comma for a point, a letter for a digit, or a stray sign: "9,1", "1O", "l2", "{14"."""
_COMMA_FOR_POINT = re.compile(r"\d{1,2}(?:[.,]\d{1,3})*,\d\d?(?:\.\d{1,3})*")
"""As in "1,07.5", where a case's number opens a line."""
_DIE_RESULTS = re.compile(r"(?:1[012]|\d)(?:,(?:1[012]|\d))+")
"""As in "5,6 Sunk", where they open a table's row."""
_STRAY_LETTER = re.compile(r"[b-z]|[IS]O*\+?")
"""What is left of a word, or a figure that was read as letters: "f", "I" for 1, "SO" for 50."""


class Proofreader:
    def __init__(self, lines: Iterable[TextLine]) -> None:
        words = [word for line in lines for word in line.words]
        sure = [word.text for word in words if word.confidence >= SURE]
        self._seen = Counter(letters.lower() for word in words for letters in LETTERS.findall(word.text))
        self._counted = Counter(letter for text in sure for letter in _COUNTED.findall(text))
        self._words = Vocabulary(sure)

    def is_text(self, line: TextLine) -> bool:
        """Whether a line is words or figures, and not a piece of a picture."""
        if line.confidence >= SURE or line.carries_on:
            return True
        known = (each for word in line.words for each in LETTERS.findall(word.text))
        longest = max(map(len, filter(self._words.is_english, known)), default=0)
        if longest > 4:
            return True
        figures = any(word.has_figure for word in line.words)
        confirmed = all(word.confirmed for word in line.words)
        return (longest > 2 or figures) and (line.confidence >= _LEGIBLE or confirmed)

    def proofed(self, line: TextLine) -> Iterator[tuple[Word, str]]:
        """Each word that stands, with the text that it is to have."""
        words = [word for word in line.words if word.text.strip(_SPECKS)]
        for at, word in enumerate(words):
            opens = at == 0 and bool(words[1:])
            if opens and word.text in _BULLETS and not words[1].text[0].isdigit():
                yield word, "•"
            elif word.text == "|":
                yield from ((word, text) for text in _bar(words, at, line.size))
            elif opens and words[1].text[0].isupper() and _has_comma_for_point(word.text):
                yield word, word.text.replace(",", ".")
            elif (opens and MARKER.fullmatch(word.text)) or (word is words[-1] and word.text.endswith("-")):
                # The outline checks a case's number against its neighbours, and half a word is no word.
                yield word, word.text
            else:
                stem, ending = _parts(self._mended(word.text))
                doubted = stem and self._is_doubted(word, stem)
                yield word, stem + DOUBTED * bool(doubted) + ending

    def _mended(self, text: str) -> str:
        text = text.strip("_")
        for slip, meant in _SLIPS:
            text = slip.sub(meant, text)
        text = _SMALL_L_FOR_1.sub(lambda found: "1" if self._counted[found[1]] > 1 else "l", text)
        stem, ending = _parts(text)
        if (found := _FIGURE_AND_WORD.fullmatch(stem)) and self._words.is_english(found[2] or "a"):
            return " ".join(filter(None, found.groups())) + ending
        return self._words.spaced(self._words.mended(stem)) + ending if stem.isalpha() else text

    def _is_doubted(self, word: Word, text: str) -> bool:
        if any(map(str.isdigit, text)):
            least = _LEGIBLE if word.confirmed else _CERTAIN if word.disputed else SURE
            return word.confidence < least or bool(_ODD_FIGURE.search(text))
        if _STRAY_LETTER.fullmatch(text):
            return word.confidence <= _TWINNED
        return any(self._is_suspect(letters, word) for letters in LETTERS.findall(text))

    def _is_suspect(self, letters: str, word: Word) -> bool:
        words = self._words
        if not words.is_known(letters):
            return word.confidence < _CERTAIN or words.is_near_a_used_word(letters)
        if word.confidence <= _TWINNED and words.has_likelier_twin(letters):
            return True
        lone = len(letters) < DISTINCTIVE and self._seen[letters.lower()] < 2
        return lone and word.confidence < _GUESSED and not (word.confirmed or words.is_everyday(letters))


def _has_comma_for_point(text: str) -> bool:
    """Rising figures, such as "5,6", may be a die's results. They stay as they were read, and are marked."""
    if _DIE_RESULTS.fullmatch(text) and all(int(a) < int(b) for a, b in pairwise(text.split(","))):
        return False
    return bool(_COMMA_FOR_POINT.fullmatch(text))


def _parts(text: str) -> tuple[str, str]:
    """A word, and the punctuation after it."""
    stem = text.rstrip('.,;:!?)]”"')
    return stem, text[len(stem) :]


def _bar(words: Sequence[Word], at: int, size: float) -> Iterator[str]:
    """Tesseract takes both a lone 1 and the rule of a table for a bar."""
    if 0 < at < len(words) - 1 and words[at + 1].box.left - words[at - 1].box.right <= 1.7 * size:
        yield "1" if words[at - 1].text.isalpha() and words[at + 1].text[0].islower() else "|"
