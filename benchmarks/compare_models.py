"""Compare embedders and rerankers on labelled questions, each on its own and before any learned weights.

    python benchmarks/compare_models.py [SET.jsonl ...] --embedder NAME ... --reranker NAME ...

An embedder is marked on its nearest passage, alone and with the keyword score added. A reranker is
marked on its favourite among the best sixteen by keywords and the first embedder.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from question_sets import OWN_SETS, Question, by_game, read_questions
from remembered import Memory, RememberingScorer

from rules_index.library import Library
from rules_index.model.rulebook import Rulebook
from rules_index.search.index import Index, build_index
from rules_index.search.lexicon import load_lexicon
from rules_index.search.models import Models, fetch_models
from rules_index.search.models.choice import STOCK
from rules_index.search.query import read_question
from rules_index.search.windows import excerpt_around, text_of

SHORTLIST = 16
TIMED = 64


@dataclass
class Trial:
    index: Index
    text: str
    keywords: np.ndarray
    right: np.ndarray


def to_trials(rulebook: Rulebook, asked: Sequence[Question]) -> list[Trial]:
    index = build_index(rulebook)
    lexicon = load_lexicon((), rulebook.terms)
    entries = [index.entries[window.entry] for window in index.windows]
    shown = [text_of(e, excerpt_around(e, w.lines)) for e, w in zip(entries, index.windows, strict=True)]
    trials = []
    for question in (question for question in asked if question.evidence):
        query = read_question(question.question, index, lexicon)
        keywords = np.zeros(len(shown))
        for topic in query.topics:
            keywords[list(topic.windows)] += list(topic.windows.values())
        trials.append(Trial(index, query.glossed, keywords, np.array([question.shown_by(t) for t in shown])))
    return trials


def models_with(embedder: str, reranker: str) -> Models:
    os.environ.update(UMPIRE_EMBEDDER=embedder, UMPIRE_RERANKER=reranker)
    return fetch_models()


def milliseconds(run: Callable[[Sequence[str]], object], games: list[list[Trial]]) -> float:
    """Processor time for one passage."""
    passages = [reading for trials in games for reading in trials[0].index.readings]
    sample = passages[:: max(1, len(passages) // TIMED)]
    run(sample[:2])
    start = time.process_time()
    run(sample)
    return 1000 * (time.process_time() - start) / len(sample)


def standard(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean()) / (scores.std() or 1)


def measure(models: Models, memory: Memory, games: list[list[Trial]], reranking: bool) -> str:
    marks = defaultdict(list)
    for trials in games:
        readings = trials[0].index.readings
        scorer = RememberingScorer(models, memory, readings)
        for trial in trials:
            meaning = np.array(scorer.similarities(trial.text))
            fused = standard(meaning) + standard(trial.keywords) / 2
            best = np.argsort(-fused)[:SHORTLIST]
            if reranking:
                logits = np.array(
                    [each.logit for each in scorer.relevance(trial.text, [readings[at] for at in best])]
                )
                marks["alone"].append(trial.right[best[logits.argmax()]])
                marks["added"].append(trial.right[best[(logits / 2 + fused[best]).argmax()]])
            else:
                marks["alone"].append(trial.right[meaning.argmax()])
                marks["added"].append(trial.right[best[0]])
                marks["shortlisted"].append(trial.right[best].any())
    if reranking:
        cost = milliseconds(lambda texts: models.reranker.score(games[0][0].text, texts), games)
    else:
        cost = milliseconds(models.embedder.embed, games)
    return "  ".join([f"{cost:4.0f} ms", *(f"{name} {np.mean(held):.3f}" for name, held in marks.items())])


def compare(games: list[list[Trial]], memory: Memory, embedders: list[str], rerankers: list[str]) -> None:
    print(sum(map(len, games)), "answerable questions")
    for name in embedders:
        print(
            f"{name:52}", measure(models_with(name, rerankers[0]), memory, games, reranking=False), flush=True
        )
    for name in rerankers:
        print(
            f"{name:52}", measure(models_with(embedders[0], name), memory, games, reranking=True), flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", type=Path, default=OWN_SETS)
    parser.add_argument("--embedder", action="append", default=[STOCK["embedder"]])
    parser.add_argument("--reranker", action="append", default=[STOCK["reranker"]])
    parser.add_argument("--keep", type=Path, help="a folder in which to keep imports and scores between runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        asked = by_game(Library(folder / "library"), read_questions(args.sets))
        games = [trials for game, questions in asked if (trials := to_trials(game.rulebook(), questions))]
        compare(games, Memory(folder / "scores.sqlite"), args.embedder, args.reranker)


if __name__ == "__main__":
    main()
