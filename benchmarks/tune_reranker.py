"""Tune the stock reranker on rules questions, and write the adapter that Umpire ships.

    python benchmarks/tune_reranker.py DOCUMENTS --keep FOLDER [--write]

DOCUMENTS is a folder with the files that training/documents.json lists. One pass teaches the model three
things about each question: which of five windows from the shortlist answers it, which line of that window
does, and that none does when the right window is taken away. It takes a second or two of one core for each
question, and goes on from its checkpoint in FOLDER if it is stopped.
"""

import argparse
import random
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import torch
from msgspec import Struct
from peft import LoraConfig, inject_adapter_in_model
from question_sets import Question
from remembered import Memory, RememberingScorer
from safetensors.torch import save_file
from sentence_transformers import CrossEncoder
from torch import Tensor
from training_sets import read_training

from rules_index.library import Library
from rules_index.progress import silent
from rules_index.search.candidate import Candidate
from rules_index.search.index import build_index
from rules_index.search.lexicon import load_lexicon
from rules_index.search.models import fetch_models
from rules_index.search.models.choice import ADAPTER, STOCK, Choice
from rules_index.search.models.download import obtain
from rules_index.search.models.line_scorer import DOWN, LINE_HEAD, MOST_TOKENS, UP, LineScorer
from rules_index.search.query import read_question
from rules_index.search.shortlist import Hints, shortlist
from rules_index.search.signals import Comparison
from rules_index.search.weights import stock_weights
from rules_index.search.windows import reading_of, spans_of, text_of

SEED = 1
MOST_FROM_A_BOOK = 520
"""More books teach more than more questions on one."""
HARDEST, OTHERS, DEPTH = 2, 2, 12
"""The wrong windows of a lesson: the shortlist's two best, and two more out of its first twelve."""
TUNED_MATRICES = r".*layer\.([2-9]|1\d)\..*(value_proj|dense)"
"""Not the queries or keys, which also make the tables of distances; nor the lowest layers, to save time."""
RANK, SCALE = 16, 2
LEARNING_RATE, HEAD_LEARNING_RATE = 5e-4, 2e-3
QUESTIONS_A_STEP, WARM_UP_STEPS, STEPS_A_CHECKPOINT = 8, 20, 20
LINE_LOSS, NONE_LOSS = 0.5, 0.25
"""What choosing the line, and saying "none of these", count for beside choosing the window."""


class Lesson(Struct):
    question: str
    wrong: list[str]
    right: str = ""
    """Empty when the book has no answer."""
    lines: list[tuple[int, int, bool]] = []
    """Where each line of the right window starts and ends, and whether it decides."""


def make_lessons(documents: Path, folder: Path) -> list[Lesson]:
    chance, memory, lessons = random.Random(SEED), Memory(folder / "scores.sqlite"), []
    for game, questions in read_training(Library(folder / "library"), documents, "tune"):
        rulebook = game.rulebook()
        index, lexicon = build_index(rulebook), load_lexicon((), rulebook.terms)
        scorer = RememberingScorer(fetch_models(), memory, index.readings)
        # Blind and general questions are the scarce kind, and the kind that players ask.
        questions.sort(
            key=lambda each: not each.kind.startswith(("blind", "general", "piece")) and chance.random()
        )
        for question in questions[:MOST_FROM_A_BOOK]:
            query = read_question(question.question, index, lexicon)
            found = shortlist(Comparison(query), index, stock_weights()["full"].shortlist, scorer, Hints())
            lessons += _lesson(question, query.glossed, found, chance)
    chance.shuffle(lessons)
    return lessons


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


def open_model() -> tuple[LineScorer, Any]:
    torch.manual_seed(SEED)
    folder, _ = obtain(Choice("reranker", STOCK["reranker"]), silent, patience=60)
    published = CrossEncoder(str(folder), device="cpu", model_kwargs={"dtype": torch.float32})
    model = LineScorer(published.model).eval()  # one pass needs no dropout
    inject_adapter_in_model(
        LoraConfig(r=RANK, lora_alpha=RANK * SCALE, target_modules=TUNED_MATRICES), published.model
    )
    published.model.classifier.requires_grad_()
    tokenizer = published.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return model, tokenizer


def tune(lessons: Sequence[Lesson], folder: Path) -> Path:
    model, tokenizer = open_model()
    tuned = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    head = [weight for name, weight in tuned.items() if name.startswith(LINE_HEAD)]
    rest = [weight for name, weight in tuned.items() if not name.startswith(LINE_HEAD)]
    optimiser = torch.optim.AdamW([{"params": rest}, {"params": head}])
    checkpoint, adapter = folder / "checkpoint.pt", folder / ADAPTER.name
    steps, done, losses = len(lessons) // QUESTIONS_A_STEP, 0, []
    if checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        model.load_state_dict(weights, strict=False)
        optimiser.load_state_dict(state)
    for step in range(done + 1, steps + 1):
        for group, rate in zip(optimiser.param_groups, (LEARNING_RATE, HEAD_LEARNING_RATE), strict=True):
            group["lr"] = rate * min(step / WARM_UP_STEPS, (steps + 1 - step) / (steps - WARM_UP_STEPS))
        for lesson in lessons[(step - 1) * QUESTIONS_A_STEP : step * QUESTIONS_A_STEP]:
            loss = loss_of(lesson, model, tokenizer)
            (loss / QUESTIONS_A_STEP).backward()
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(tuned.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % STEPS_A_CHECKPOINT == 0 or step == steps:
            torch.save((step, tuned, optimiser.state_dict()), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            save_file(to_adapter(tuned), adapter)
            print(f"step {step} of {steps}: loss {sum(losses) / len(losses):.3f}", flush=True)
            losses.clear()
    return adapter


def to_adapter(tuned: dict[str, Tensor]) -> dict[str, Tensor]:
    """The tuned weights under the names that `LineScorer.merge` reads."""
    adapter = {}
    for name, weight in tuned.items():
        name = name.replace(".lora_A.default.weight", f".weight{DOWN}")
        name = name.replace(".lora_B.default.weight", f".weight{UP}")
        adapter[name] = (weight.detach() * (SCALE if name.endswith(UP) else 1)).half()
    return adapter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("documents", type=Path, help="the folder that holds the public documents")
    parser.add_argument(
        "--keep", type=Path, required=True, help="a folder for the imports and the checkpoint"
    )
    parser.add_argument("--write", action="store_true", help="put the adapter in the package")
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    stored = options.keep / "lessons.json"
    if not stored.exists():
        stored.write_bytes(msgspec.json.encode(make_lessons(options.documents, options.keep)))
    adapter = tune(msgspec.json.decode(stored.read_bytes(), type=list[Lesson]), options.keep)
    if options.write:
        shutil.copyfile(adapter, ADAPTER)


if __name__ == "__main__":
    main()
