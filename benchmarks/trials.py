"""A labelled question on its way through the stages of ranking, with what each stage should have chosen."""

from collections.abc import Sequence

from linear_fit import Choice
from question_sets import Marks, Question, mark
from remembered import Memory, RememberingScorer

from assistant.answer.ask import to_answer
from assistant.answer.passages import case_of
from rules_index.model.rulebook import Rulebook
from rules_index.search.candidate import Candidate, sort_by_stage
from rules_index.search.confidence import confidence_of
from rules_index.search.index import Index, build_index
from rules_index.search.lexicon import Lexicon, load_lexicon
from rules_index.search.models import fetch_models
from rules_index.search.query import read_question
from rules_index.search.ranking import Ranking, choose, rerank
from rules_index.search.scorer import Scorer
from rules_index.search.searcher import Found, hints_for
from rules_index.search.shortlist import shortlist
from rules_index.search.signals import Comparison
from rules_index.search.weights import Weights
from rules_index.search.windows import text_of


class Trial:
    ranking: Ranking

    def __init__(
        self, question: Question, rulebook: Rulebook, index: Index, lexicon: Lexicon, scorer: Scorer | None
    ) -> None:
        self.question, self.rulebook, self.index, self.scorer = question, rulebook, index, scorer
        self.query = read_question(question.question, index, lexicon)
        self.comparison = Comparison(self.query)
        self.hints = hints_for(rulebook, index, self.query, lexicon)
        self.considered = shortlist(self.comparison, index, {}, scorer, self.hints)
        self.reranked: list[Candidate] = []

    def rerank(self, weights: Weights) -> None:
        sort_by_stage(self.considered, "shortlist", weights.shortlist)
        for candidate in self.reranked:
            del candidate.signals["rerank"]
            candidate.logit, candidate.line_logits = None, {}
        self.reranked = rerank(self.query, self.index, self.considered, self.scorer)

    def choose(self, weights: Weights) -> None:
        self.ranking = choose(
            self.comparison, self.index, weights, self.considered, self.reranked, self.hints, 3
        )

    @property
    def right(self) -> bool:
        return any(map(self.is_right, self.ranking.best[:1]))

    def choice(self, stage: str) -> Choice:
        if stage == "trust":
            return [self.ranking.trust, {}], [self.right, not self.right]
        if stage == "quote":
            read = next((each for each in self.ranking.finalists if self.is_right(each)), None)
            return (list(read.lines.values()), self._deciding_lines(read)) if read else ([], [])
        if any(each.bonus > 2 for each in self.considered):
            return [], []  # a fixed bonus decides it, and the weights would learn to mimic that
        options = {"shortlist": self.considered, "rerank": self.reranked}.get(stage)
        options = self.ranking.finalists if options is None else options
        return [each.signals[stage] for each in options], list(map(self.is_right, options))

    def confidence(self, weights: Weights) -> float:
        return confidence_of(self.ranking.trust, weights.trust)

    def marks(self, weights: Weights) -> Marks:
        self.ranking.confidence = self.confidence(weights)
        found = Found(self.query, self.index, self.ranking, "full" if self.scorer else "keywords", weights)
        return mark(self.question, to_answer(self.question.question, self.rulebook, found))

    def is_right(self, candidate: Candidate) -> bool:
        line = candidate.deciding if candidate.quote else candidate.core.start
        case = case_of(self.rulebook, candidate.entry, line)
        return self.question.answered_by(text_of(candidate.entry, candidate.excerpt), case and case.number)

    def _deciding_lines(self, candidate: Candidate) -> list[bool]:
        """The lines of the shortest runs that hold the evidence."""
        places = list(candidate.lines)
        for length in (1, 2, 3):
            runs = [places[at : at + length] for at in range(len(places))]
            if held := {
                at for run in runs if self.question.shown_by(text_of(candidate.entry, run)) for at in run
            }:
                return [at in held for at in places]
        return [False] * len(places)


def to_trials(rulebook: Rulebook, questions: Sequence[Question], memory: Memory | None) -> list[Trial]:
    """With no memory for their scores, the models are left out."""
    index, lexicon = build_index(rulebook), load_lexicon((), rulebook.terms)
    scorer = RememberingScorer(fetch_models(), memory, index.readings) if memory else None
    return [Trial(question, rulebook, index, lexicon, scorer) for question in questions]
