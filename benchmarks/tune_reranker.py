"""Tune the stock reranker on rules questions, and write the adapter that Umpire ships.

    python benchmarks/tune_reranker.py DOCUMENTS --keep FOLDER [--onward] [--write]

DOCUMENTS is a folder with the files that training/documents.json lists. One pass teaches the model three
things about each question: which of five windows from the shortlist answers it, which line of that window
does, and that none does when the right window is taken away. It takes a second or two of one core for each
question, and goes on from its checkpoint in FOLDER if it is stopped.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from msgspec import Struct
from question_sets import Question
from remembered import Memory, RememberingScorer
from sentence_transformers import CrossEncoder
from torch import Tensor
from training_sets import read_training
from tuning import SEED, add_factors, published, run, tune

from rules_index.library import Library
from rules_index.search.candidate import Candidate
from rules_index.search.index import build_index
from rules_index.search.lexicon import load_lexicon
from rules_index.search.models import fetch_models
from rules_index.search.models.line_scorer import MOST_TOKENS, LineScorer
from rules_index.search.query import read_question
from rules_index.search.shortlist import Hints, shortlist
from rules_index.search.signals import Comparison
from rules_index.search.weights import stock_weights
from rules_index.search.windows import reading_of, spans_of, text_of

HARDEST, OTHERS, DEPTH = 2, 2, 12
"""The wrong windows of a lesson: the shortlist's two best, and two more out of its first twelve."""
TUNED_MATRICES = r".*layer\.([2-9]|1\d)\..*(value_proj|dense)"
"""Not the queries or keys, which also make the tables of distances; nor the lowest layers, to save time."""
LEARNING_RATE, HEAD_LEARNING_RATE = 5e-4, 2e-3
QUESTIONS_A_STEP = 8
LINE_LOSS, NONE_LOSS = 0.5, 0.25
"""What choosing the line, and saying "none of these", count for beside choosing the window."""


class Lesson(Struct):
    question: str
    wrong: list[str]
    right: str = ""
    """Empty when the book has no answer."""
    lines: list[tuple[int, int, bool]] = []
    """Where each line of the right window starts and ends, and whether it decides."""


def make_batches(documents: Path, folder: Path) -> list[list[Lesson]]:
    chance, memory, lessons = random.Random(SEED), Memory(folder / "scores.sqlite"), []
    for game, questions in read_training(Library(folder / "library"), documents, "tune"):
        rulebook = game.rulebook()
        index, lexicon = build_index(rulebook), load_lexicon((), rulebook.terms)
        scorer = RememberingScorer(fetch_models(), memory, index.readings)
        for question in questions:
            query = read_question(question.question, index, lexicon)
            found = shortlist(Comparison(query), index, stock_weights()["full"].shortlist, scorer, Hints())
            lessons += _lesson(question, query.glossed, found, chance)
    chance.shuffle(lessons)
    return [lessons[at : at + QUESTIONS_A_STEP] for at in range(0, len(lessons), QUESTIONS_A_STEP)]


def _lesson(
    question: Question, asked: str, found: Sequence[Candidate], chance: random.Random
) -> Iterator[Lesson]:
    """Nothing, if the shortlist lacks the answer. Windows beside the right one are not used."""
    wrong = [each for each in found if not question.shown_by(text_of(each.entry, each.excerpt))][:DEPTH]
    wrong = wrong[:HARDEST] + chance.sample(wrong[HARDEST:], min(OTHERS, len(wrong[HARDEST:])))
    readings = [reading_of(each.entry, each.core) for each in wrong]
    if not question.evidence:
        yield Lesson(asked, readings[: HARDEST + 1])
    elif right := next((each for each in found if question.shown_by(text_of(each.entry, each.core))), None):
        spans = spans_of(right.entry, right.core)
        lines = [(*span, question.shown_by(right.entry.lines[at].text)) for at, span in spans.items()]
        yield Lesson(asked, readings, reading_of(right.entry, right.core), lines)


def loss_of(lesson: Lesson, model: LineScorer, tokenizer: Any) -> Tensor:
    """The choice "none of these" has a fixed logit of 0."""
    pairs = [tokenizer.encode(lesson.question, text) for text in filter(None, (lesson.right, *lesson.wrong))]
    logits = model([torch.tensor(pair.ids) for pair in pairs])
    options = torch.stack([*(each[0] for each in logits), torch.zeros(())])
    if not lesson.right:
        return options.logsumexp(0)
    loss = options.logsumexp(0) - options[0] + NONE_LOSS * options[1:].logsumexp(0)
    ends = [
        end if side == 1 else 0
        for (_, end), side in zip(pairs[0].offsets, pairs[0].sequence_ids, strict=True)
    ]
    lines = [
        (logits[0][tokens].mean(), decides)
        for start, stop, decides in lesson.lines
        if (tokens := [at for at, end in enumerate(ends) if start < end <= stop])
    ]
    if deciding := [logit for logit, decides in lines if decides]:
        every = torch.stack([logit for logit, _ in lines])
        loss = loss + LINE_LOSS * (every.logsumexp(0) - torch.stack(deciding).logsumexp(0))
    return loss


def learn(batches: list[list[Lesson]], adapter: Path, start: Path | None) -> None:
    reranker = CrossEncoder(str(published("reranker")), device="cpu", model_kwargs={"dtype": torch.float32})
    model = LineScorer(reranker.model).eval()  # one pass needs no dropout
    add_factors(reranker.model, TUNED_MATRICES)
    reranker.model.classifier.requires_grad_()
    tokenizer = reranker.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    tune(
        model,
        batches,
        lambda lessons: (loss_of(lesson, model, tokenizer) / QUESTIONS_A_STEP for lesson in lessons),
        lambda name: HEAD_LEARNING_RATE if name.startswith("line_head.") else LEARNING_RATE,
        adapter,
        start,
    )


if __name__ == "__main__":
    run(__doc__, "reranker", list[Lesson], make_batches, learn)
