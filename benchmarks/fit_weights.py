"""Learn the ranking weights and the calibration, and measure them by leaving one book out at a time.

    python benchmarks/fit_weights.py DOCUMENTS --keep FOLDER [--without SIGNAL ...] [--write]

DOCUMENTS is a folder with the files that training/documents.json lists. Each stage is a linear model over
a few signals. The shortlist is fitted on every book. What comes after the reranker is fitted only on the
books that it was not tuned on, since it is too sure of the others. So is the embedder's weight.
"""

import argparse
from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec
import numpy as np
from linear_fit import Choices
from msgspec.structs import replace
from question_sets import HEADER, OWN_SETS, Marks, by_game, calibration_table, read_questions, summary
from remembered import Memory
from training_sets import read_training
from trials import Trial, to_trials

from rules_index.library import Library
from rules_index.search.weights import FILE, Weights

MEAN_CONFIDENCE_ANSWERED = 0.95
"""The threshold goes by the confidences, since the few wrong Answers are too few to place it steadily."""
FALLBACK_THRESHOLD = 0.85
"""For keywords, which are never that sure. It lies above the most that they may have on a long book."""
RIGHT_ANSWERS_HIDDEN = 0.02
"""The share of right first passages that may be reported as not found."""
MEANING_WHEN_TUNED = "meaning_when_tuned"
"""The embedder's signal on a book that it was tuned on. It has a weight of its own, which is not kept."""
ALL_BOOKS = ""

Folds = dict[str, Weights]
"""By the book that they were fitted without; those of `ALL_BOOKS` are the ones to ship."""


def fit_stage(stage: str, trials: Sequence[Trial], folds: Folds, without: Collection[str]) -> Folds:
    choices = Choices([trial.choice(stage) for trial in trials], [trial.question.game for trial in trials])
    return {book: replace(weights, **{stage: choices.fit(book, without)}) for book, weights in folds.items()}


def fit_shortlist(trials: Sequence[Trial], held: Sequence[Trial], without: Collection[str] = ()) -> Folds:
    unfitted = Weights({}, {"earlier": 1.0}, {"in_line": 1.0}, {"earlier": 1.0}, {}, 1.0, 0.0)
    books = (ALL_BOOKS, *dict.fromkeys(trial.question.game for trial in held))
    for candidate in (each for trial in trials if trial.question.set == "tune" for each in trial.considered):
        signals = candidate.signals["shortlist"]
        signals[MEANING_WHEN_TUNED] = signals.pop("meaning", 0.0)
    folds = fit_stage("shortlist", trials, dict.fromkeys(books, unfitted), without)
    for weights in folds.values():
        weights.shortlist.pop(MEANING_WHEN_TUNED, None)
    return folds


def fit_later_stages(held: Sequence[Trial], folds: Folds, without: Collection[str] = ()) -> Folds:
    """A stage sees only what the one before it passes on, so they are fitted one after another."""
    for trial in held:
        trial.rerank(folds[trial.question.game])
    for stage in ("rerank", "quote", "final"):
        folds = fit_stage(stage, held, folds, without)
        for trial in held:
            trial.choose(folds[trial.question.game])
    folds = fit_stage("trust", [trial for trial in held if trial.ranking.trust], folds, without)
    return {
        book: with_thresholds([trial for trial in held if trial.question.game != book], weights)
        for book, weights in folds.items()
    }


def with_thresholds(trials: Sequence[Trial], weights: Weights) -> Weights:
    ranked = sorted(trials, key=lambda trial: -trial.confidence(weights))
    confidences = np.array([trial.confidence(weights) for trial in ranked])
    right = np.array([trial.right for trial in ranked])
    trusted = np.flatnonzero(
        np.cumsum(confidences) >= MEAN_CONFIDENCE_ANSWERED * np.arange(1, len(ranked) + 1)
    )
    answered = confidences[trusted[-1]] if len(trusted) else FALLBACK_THRESHOLD
    unsure = np.quantile(confidences[right], RIGHT_ANSWERS_HIDDEN)
    return replace(weights, answered=round(float(answered), 3), unsure=round(float(unsure), 3))


def report(held: Sequence[Trial], folds: Folds) -> None:
    marked = [trial.marks(folds[trial.question.game]) for trial in held]
    groups: dict[str, list[Marks]] = {}
    for trial, marks in zip(held, marked, strict=True):
        question = trial.question
        kind = "partial libraries" if trial.index.partial else "full books"
        asked = "blind" if question.kind.startswith("blind") else "written in view"
        for name in (
            kind,
            f"{kind}, {asked}",
            *[f"{kind}: {question.game}"] * (not trial.index.partial),
            "all",
        ):
            groups.setdefault(name, []).append(marks)
    print(HEADER, *(summary(name, groups[name]) for name in sorted(groups)), sep="\n")
    print(calibration_table([(trial.ranking.confidence, trial.right) for trial in held]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("documents", type=Path, help="the folder that holds the public documents")
    parser.add_argument(
        "--keep", type=Path, required=True, help="a folder for the imports and the models' scores"
    )
    parser.add_argument(
        "--without", nargs="+", default=[], help="signals to leave out, to see what they give"
    )
    parser.add_argument("--write", action="store_true", help=f"put the result in {FILE.name}")
    options = parser.parse_args()
    library = Library(options.keep / "library")
    games = read_training(library, options.documents, "tune", "fit") + by_game(
        library, read_questions(OWN_SETS)
    )
    learnt = {}
    for mode, memory in (("full", Memory(options.keep / "scores.sqlite")), ("keywords", None)):
        trials = [trial for game, asked in games for trial in to_trials(game.rulebook(), asked, memory)]
        held = [trial for trial in trials if trial.question.set != "tune"]
        folds = fit_later_stages(held, fit_shortlist(trials, held, options.without), options.without)
        print(f"\n{mode} search, each book under weights from the others")
        report(held, folds)
        learnt[mode] = folds[ALL_BOOKS]
    if options.write:
        FILE.write_bytes(msgspec.json.format(msgspec.json.encode(learnt)) + b"\n")


if __name__ == "__main__":
    main()
