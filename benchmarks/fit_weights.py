"""Learn the ranking weights from labelled questions, and validate them by leaving one game out.

    python benchmarks/fit_weights.py [SET.jsonl ...] [--write]

Each ranking stage is a linear model over a few signals, fitted by softmax likelihood under a ridge
penalty. Confidence is a logistic model, fitted on rankings of games that their weights never saw.
"""

import argparse
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace
from question_sets import HEADER, OWN_SETS, Marks, Question, by_game, mark, read_questions, summary
from remembered import Memory, RememberingJudge
from scipy.optimize import minimize
from scipy.special import logsumexp

from assistant.answer.ask import to_answer
from assistant.answer.passages import case_of
from rules_index.library import Library
from rules_index.model.rulebook import Rulebook
from rules_index.search.candidate import Candidate
from rules_index.search.index import Index, build_index
from rules_index.search.judge import Judge
from rules_index.search.lexicon import load_lexicon
from rules_index.search.models import fetch_models
from rules_index.search.query import Query, read_question
from rules_index.search.ranking import Ranking, rank
from rules_index.search.searcher import Found, hints_for
from rules_index.search.signals import Signals
from rules_index.search.weights import FILE, Weights, chances, stock_weights, weigh
from rules_index.search.windows import text_of

STAGES = ("shortlist", "rerank", "quote", "final")
RIDGE = 1.0
TRUST_WANTED = 0.96
"""A little over what is promised, since the threshold is chosen on the same questions that it is tried on."""
RIGHT_ANSWERS_HIDDEN = 0.02
"""The share of right first passages that may be reported as not found."""
SECTION_LABEL = 0.5
"""What a question counts for when its label is only a section."""

Choice = tuple[list[Signals], list[bool], float]
"""The signals of each option, which options are right, and what the choice counts for."""


@dataclass
class Trial:
    question: Question
    rulebook: Rulebook
    index: Index
    query: Query
    judge: Judge | None
    ranking: Ranking = field(init=False)
    choices: dict[str, list[Choice]] = field(init=False)
    right: bool = False

    def run(self, weights: Weights) -> None:
        hints = hints_for(self.rulebook, self.query, load_lexicon((), self.rulebook.terms))
        self.ranking = rank(self.query, self.index, weights, self.judge, hints, wanted=3)
        labelled = [(candidate, self._is_right(candidate)) for candidate in self.ranking.considered]
        self.right = any(map(self._is_right, self.ranking.finalists[:1]))
        worth = 1.0 if self.question.judged else SECTION_LABEL
        self.choices = {}
        for stage in ("shortlist", "rerank"):
            reached = [(c.signals[stage], right) for c, right in labelled if stage in c.signals]
            self.choices[stage] = [([s for s, _ in reached], [right for _, right in reached], worth)]
        finalists = self.ranking.finalists
        self.choices["final"] = [
            ([c.signals["final"] for c in finalists], list(map(self._is_right, finalists)), worth)
        ]
        self.choices["quote"] = [
            (list(c.lines.values()), self._deciding_lines(c), 1.0)
            for c, right in labelled
            if right and c.lines
        ][:1]

    def marks(self, weights: Weights) -> Marks:
        self.ranking.confidence = confidence(self.ranking.trust, weights.trust)
        found = Found(self.query, self.index, self.ranking, "full" if self.judge else "keywords", weights)
        return mark(self.question, to_answer(self.question.question, self.rulebook, found))

    def _is_right(self, candidate: Candidate) -> bool:
        case = case_of(
            self.rulebook, candidate.entry, candidate.deciding if candidate.quote else candidate.core.start
        )
        return self.question.answered_by(text_of(candidate.entry, candidate.excerpt), case and case.number)

    def _deciding_lines(self, candidate: Candidate) -> list[bool]:
        """The lines of the shortest runs that hold the evidence."""
        places = candidate.excerpt
        for length in (1, 2, 3):
            runs = [places[at : at + length] for at in range(len(places))]
            if held := {
                at for run in runs if self.question.shown_by(text_of(candidate.entry, run)) for at in run
            }:
                return [at in held for at in places]
        return [False] * len(places)


def confidence(signals: Signals, weights: Signals) -> float:
    return chances([weigh(signals, weights), 0.0])[0] if signals else 0.0


def fit(choices: Sequence[Choice]) -> Signals:
    """The weights under which a right option is likeliest to be chosen."""
    choices = [choice for choice in choices if any(choice[1]) and not all(choice[1])]
    names = sorted({name for options, _, _ in choices for signals in options for name in signals})
    widest = max(len(options) for options, _, _ in choices)
    values = np.zeros((len(choices), widest, len(names)))
    offered, right = np.full((2, len(choices), widest), -np.inf)
    for at, (options, labels, _) in enumerate(choices):
        values[at, : len(options)] = [[signals.get(name, 0.0) for name in names] for signals in options]
        offered[at, : len(options)] = 0
        right[at, np.flatnonzero(labels)] = 0
    worth = np.array([choice[2] for choice in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = values @ weights
        any_, good = (logsumexp(scores + mask, axis=1, keepdims=True) for mask in (offered, right))
        pull = (np.exp(scores + offered - any_) - np.exp(scores + right - good)) * worth[:, None]
        gradient = np.tensordot(pull, values, 2) + RIDGE * weights
        return worth @ (any_ - good)[:, 0] + RIDGE * weights @ weights / 2, gradient

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, best, strict=True) if weight}


def fit_ranking(trials: Sequence[Trial], weights: Weights) -> Weights:
    return replace(weights, **{s: fit([c for trial in trials for c in trial.choices[s]]) for s in STAGES})


def fit_trust(trials: Sequence[Trial], weights: Weights) -> Weights:
    judged = [trial for trial in trials if trial.question.judged and trial.ranking.trust]
    signals = [trial.ranking.trust for trial in judged]
    trust = fit([([s, {}], [t.right, not t.right], 1.0) for s, t in zip(signals, judged, strict=True)])
    sureness = np.array([confidence(each, trust) for each in signals])
    order = np.argsort(-sureness)
    right = np.array([trial.right for trial in judged])[order]
    eligible = np.array([not trial.query.has_unknown_subject for trial in judged])[order]
    trusted = np.flatnonzero(np.cumsum(right & eligible) >= TRUST_WANTED * np.cumsum(eligible))
    answered = sureness[order][trusted[-1]] if len(trusted) else 1.0
    unsure = np.quantile(sureness[order][right], RIGHT_ANSWERS_HIDDEN)
    return replace(weights, trust=trust, answered=round(float(answered), 3), unsure=round(float(unsure), 3))


def learn(trials: Sequence[Trial], weights: Weights, rounds: int) -> tuple[Weights, list[Marks]]:
    """The weights from all the games, and each question's marks under weights from the other games."""
    # A stage sees only what the one before it passes on, so they settle one after another.
    for _ in range(rounds):
        for trial in trials:
            trial.run(weights)
        weights = fit_ranking(trials, weights)
    games = sorted({trial.question.game for trial in trials})
    others = {game: [trial for trial in trials if trial.question.game != game] for game in games}
    folds = {game: fit_ranking(others[game], weights) for game in games}
    for trial in trials:
        trial.run(folds[trial.question.game])
    folds = {game: fit_trust(others[game], folds[game]) for game in games}
    return fit_trust(trials, weights), [trial.marks(folds[trial.question.game]) for trial in trials]


def report(trials: Sequence[Trial], marked: Sequence[Marks]) -> None:
    print(HEADER)
    for name in dict.fromkeys(trial.question.set for trial in trials):
        print(summary(name, [m for t, m in zip(trials, marked, strict=True) if t.question.set == name]))
    print(summary("all", marked))


def to_trials(rulebook: Rulebook, questions: Sequence[Question], memory: Memory | None) -> list[Trial]:
    """With no memory for their scores, the models are left out."""
    index, lexicon = build_index(rulebook), load_lexicon((), rulebook.terms)
    judge = RememberingJudge(fetch_models(), memory, index.readings) if memory else None
    return [Trial(q, rulebook, index, read_question(q.question, index, lexicon), judge) for q in questions]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "sets", nargs="*", type=Path, default=OWN_SETS, help="question files, or folders of them"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the imports and model scores between runs"
    )
    parser.add_argument("--rounds", type=int, default=3, help="how often to rank and refit")
    parser.add_argument("--write", action="store_true", help=f"put the result in {FILE.name}")
    options = parser.parse_args()
    learnt = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        games = by_game(Library(folder / "library"), read_questions(options.sets))
        for mode, memory in (("full", Memory(folder / "scores.sqlite")), ("keywords", None)):
            trials = [trial for game, asked in games for trial in to_trials(game.rulebook(), asked, memory)]
            learnt[mode], marked = learn(trials, stock_weights()[mode], options.rounds)
            print(f"\n{mode} search, each game under weights from the others")
            report(trials, marked)
    if options.write:
        FILE.write_bytes(msgspec.json.format(msgspec.json.encode(learnt)) + b"\n")


if __name__ == "__main__":
    main()
