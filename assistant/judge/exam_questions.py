"""The exam's questions, which ship beside the invented game that they are about."""

import random
import re
import unicodedata
from pathlib import Path

import msgspec
from msgspec import Struct

from rules_index.errors import UmpireError
from rules_index.library.bundled import CORPUS

FEWEST_QUESTIONS = 40
_FILE = "exam.jsonl"


class ExamQuestion(Struct, frozen=True):
    question: str
    kind: str = ""
    evidence: tuple[str, ...] = ()
    """Phrases, any one of which a right passage holds. Empty if the game's documents do not say."""

    def answered_by(self, text: str) -> bool:
        # A table's cells may be shown with their headers between them.
        joint = r" (?:\w+ ){0,3}" if self.kind == "table" else " "
        words = f" {' '.join(_words(text))} "
        return any(re.search(f" {joint.join(_words(phrase))} ", words) for phrase in self.evidence)


def find_exam(corpus: Path = CORPUS) -> tuple[str, list[ExamQuestion]]:
    """The bundled game that has an exam, and its questions, always shuffled alike: any start is a sample."""
    for path in sorted(corpus.glob(f"*/{_FILE}")):
        questions = msgspec.json.Decoder(ExamQuestion).decode_lines(path.read_bytes())
        random.Random(0).shuffle(questions)
        return path.parent.name, questions
    raise UmpireError("no-exam", f"No game in {corpus} has its {_FILE}. Install Umpire again.")


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", unicodedata.normalize("NFKC", text).lower())
