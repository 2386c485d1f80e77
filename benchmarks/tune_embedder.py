"""Tune the stock embedder on rules questions, and write the adapter that Umpire ships.

    python benchmarks/tune_embedder.py DOCUMENTS --keep FOLDER [--onward] [--write]

DOCUMENTS is a folder with the files that training/documents.json lists. Each question learns to lie nearer
to its own window than to those of the other questions in its batch. A batch is drawn from two stretches of
one book, so the other windows are neighbouring rules, which are the hard ones to tell apart. It goes on from
its checkpoint in FOLDER if it is stopped.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from msgspec import Struct
from question_sets import Question
from sentence_transformers import SentenceTransformer
from torch import Tensor
from training_sets import read_training
from tuning import SEED, add_factors, published, run, tune

from rules_index.library import Library
from rules_index.model.rulebook import Rulebook
from rules_index.search.index import build_index
from rules_index.search.lexicon import load_lexicon
from rules_index.search.query import read_question
from rules_index.search.windows import text_of

PASSES = 2
QUESTIONS_A_STRETCH, STRETCHES_A_BATCH = 20, 2
TUNED_MATRICES = r".*layer\.\d\..*(query|key|value|dense)"
LEARNING_RATE = 1e-3
SHARPNESS = 20
"""Turns cosines into logits."""
TEXTS_PADDED_TOGETHER = 8


class Batch(Struct):
    questions: list[str]
    windows: list[str]
    right: list[list[bool]]
    """For each question, which of the windows answer it."""


def make_batches(documents: Path, folder: Path) -> list[Batch]:
    chance, passes = random.Random(SEED), [[] for _ in range(PASSES)]
    for game, questions in read_training(Library(folder / "library"), documents, "tune"):
        readings, lessons = _lessons(game.rulebook(), questions)
        for batches in passes:
            batches += _batches(readings, lessons, chance)
    return [batch for batches in passes for batch in chance.sample(batches, len(batches))]


def _lessons(rulebook: Rulebook, questions: Sequence[Question]) -> tuple[list[str], dict[str, list[int]]]:
    """The book's windows, and each answerable question with the places of those that answer it."""
    index, lexicon = build_index(rulebook), load_lexicon((), rulebook.terms)
    texts = [text_of(index.entries[window.entry], window.lines) for window in index.windows]
    return index.readings, {
        read_question(question.question, index, lexicon).glossed: places
        for question in questions
        if (places := [at for at, text in enumerate(texts) if question.shown_by(text)])
    }


def _batches(readings: list[str], lessons: dict[str, list[int]], chance: random.Random) -> Iterator[Batch]:
    homes = {question: chance.choice(places) for question, places in lessons.items()}
    ordered, size = sorted(homes, key=homes.__getitem__), QUESTIONS_A_STRETCH
    # Each pass cuts the book at other places.
    stretches = [ordered[max(at, 0) : at + size] for at in range(-chance.randrange(size), len(ordered), size)]
    chance.shuffle(stretches)
    for at in range(0, len(stretches), STRETCHES_A_BATCH):
        asked = [question for stretch in stretches[at : at + STRETCHES_A_BATCH] for question in stretch]
        places = sorted({homes[question] for question in asked})
        right = [[place in lessons[question] for place in places] for question in asked]
        yield Batch(asked, [readings[place] for place in places], right)


def embed(model: SentenceTransformer, texts: Sequence[str]) -> Tensor:
    """Texts of like length go together, so that little is spent on padding."""
    order, size = sorted(range(len(texts)), key=lambda at: len(texts[at])), TEXTS_PADDED_TOGETHER
    groups = [[texts[at] for at in order[start : start + size]] for start in range(0, len(order), size)]
    tokens = (model.tokenizer(group, padding=True, truncation=True, return_tensors="pt") for group in groups)
    vectors = torch.cat([model(dict(each))["sentence_embedding"] for each in tokens])
    return vectors[torch.tensor(order).argsort()]


def learn(batches: list[Batch], adapter: Path, start: Path | None) -> None:
    model = SentenceTransformer(str(published("embedder")), device="cpu").eval()
    add_factors(encoder := model[0].auto_model, TUNED_MATRICES)

    def losses_of(batch: Batch) -> Iterator[Tensor]:
        logits = SHARPNESS * embed(model, batch.questions) @ embed(model, batch.windows).T
        right = logits.masked_fill(~torch.tensor(batch.right), -torch.inf)
        yield (logits.logsumexp(1) - right.logsumexp(1)).sum() / (QUESTIONS_A_STRETCH * STRETCHES_A_BATCH)

    tune(encoder, batches, losses_of, lambda _: LEARNING_RATE, adapter, start)


if __name__ == "__main__":
    run(__doc__, "embedder", Batch, make_batches, learn)
