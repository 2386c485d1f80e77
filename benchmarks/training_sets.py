"""The questions that the reranker is tuned on and the weights are fitted to.

`training/documents.json` lists the public documents, and says which books tune the reranker and which are
kept from it to fit the weights. `training/BOOK.jsonl` holds the questions. The books are their publishers',
so a question's evidence is stored as a fingerprint, and looked up in your own copy of the book.
"""

import hashlib
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from question_sets import Question, bare_words, by_game

from rules_index.library import Game, Library
from rules_index.search.entries import to_entries

FOLDER = Path(__file__).with_name("training")
Use = Literal["tune", "fit"]


class Document(Struct):
    file: str
    """Its path in the folder of documents."""


class Book(Struct):
    use: Use
    documents: list[Document] = []
    """Empty for a bundled game."""


def books() -> dict[str, Book]:
    return msgspec.json.decode((FOLDER / "documents.json").read_bytes(), type=dict[str, Book])


def fingerprint(words: Collection[str]) -> str:
    """A phrase's length in words and a hash of them, such as "6:1f0c9a77b2"."""
    return f"{len(words)}:{hashlib.blake2b(' '.join(words).encode(), digest_size=5).hexdigest()}"


def find_phrases(fingerprints: Collection[str], texts: Iterable[str]) -> dict[str, str]:
    """The phrase behind each fingerprint that the texts hold."""
    lengths = {int(each.partition(":")[0]) for each in fingerprints}
    runs = (
        words[start : start + length]
        for words in map(bare_words, texts)
        for length in lengths
        for start in range(len(words) - length + 1)
    )
    return {mark: " ".join(run) for run in runs if (mark := fingerprint(run)) in fingerprints}


def read_training(library: Library, documents: Path, *uses: Use) -> list[tuple[Game, list[Question]]]:
    """Each book with its questions. A question whose evidence is not found in the book is left out."""
    questions = []
    for name, book in books().items():
        if book.use in uses:
            files = tuple(str((documents / each.file).resolve()) for each in book.documents)
            for question in msgspec.json.Decoder(Question).decode_lines(
                (FOLDER / f"{name}.jsonl").read_bytes()
            ):
                question.set, question.files = book.use, files
                questions.append(question)
    return [(game, _with_evidence(game, asked)) for game, asked in by_game(library, questions)]


def _with_evidence(game: Game, questions: list[Question]) -> list[Question]:
    texts = (" ".join(line.text for line in entry.lines) for entry in to_entries(game.rulebook()))
    phrases = find_phrases({each for question in questions for each in question.fingerprints}, texts)
    for question in questions:
        question.evidence = tuple(phrases[each] for each in question.fingerprints if each in phrases)
    found = [question for question in questions if question.evidence or not question.fingerprints]
    if lost := len(questions) - len(found):
        print(f"{game.title}: the evidence of {lost} questions is not in its text.", file=sys.stderr)
    return found
