"""The answer that follows from a judge's opinion: the book's own words, and who chose them."""

import dataclasses
from typing import Literal

from msgspec.structs import replace

from assistant.answer.ask import to_answer
from assistant.answer.passages import to_passage
from assistant.answer.results import Answer, Judged, Related
from assistant.judge.calibration import LOWEST_THRESHOLD, NEVER, weigh_opinion
from assistant.judge.opinion import Judge, Opinion
from assistant.judge.results import Calibration
from assistant.reason.chat import ModelError
from rules_index.model.rulebook import Rulebook
from rules_index.notices import Notice
from rules_index.search.candidate import Candidate
from rules_index.search.searcher import Found
from rules_index.search.windows import body_of

Outcome = Literal["reading", "chose", "none", "outweighed", "failed"]

_SAID: dict[Outcome, str] = {
    "reading": "This may change: {} is reading",
    "chose": "Chosen by {}, from",
    "none": "{} found no answer in",
    "outweighed": "Umpire's ranking outweighs the choice of {}, from",
    "failed": "No choice came from {} for",
}


def reranked(found: Found, opinion: Opinion, calibration: Calibration) -> Found:
    """The passages in the order that the judge and the stock ranker give together."""
    weighed = weigh_opinion(opinion, found.ranking.confidence, calibration.weights)
    best = [opinion.candidates[at] for at in weighed.order]
    section = found.ranking.section if weighed.order[0] == 0 else None  # its outline follows its first rule
    ranking = dataclasses.replace(found.ranking, best=best, confidence=weighed.confidence, section=section)
    return dataclasses.replace(found, ranking=ranking)


def judged_answer(
    question: str, rulebook: Rulebook, found: Found, judge: Judge, opinion: Opinion, calibration: Calibration
) -> Answer:
    """It is an Answer only if the judge chose the first passage, and it or the stock ranker is sure."""
    revised = reranked(found, opinion, calibration)
    first, confidence = opinion.candidates.index(revised.ranking.best[0]), revised.ranking.confidence
    chose = opinion.chose(first)
    judge_is_sure = chose and opinion.sure and confidence >= calibration.threshold
    both_agree = chose and first == 0 and found.ranking.confidence >= found.weights.answered
    least = LOWEST_THRESHOLD if judge_is_sure or both_agree else NEVER
    worth_reading = 0.0 if chose and not opinion.graded else found.weights.unsure
    revised = dataclasses.replace(
        revised, weights=replace(found.weights, answered=least, unsure=worth_reading)
    )
    if judge_is_sure and not opinion.graded:
        revised = _with_known_words(revised)
    answer = to_answer(question, rulebook, revised)
    together = [_as_related(rulebook, each) for each in opinion.together if chose]
    others = [each for each in answer.related if not any(each.text == said.text for said in together)]
    shown = chose and (opinion.graded or answer.status != "not_found")
    outcome: Outcome = "chose" if shown else "none" if opinion.choice is None else "outweighed"
    judged = replace(_judged(judge, outcome), sure=judge_is_sure, reworded=opinion.reworded)
    return replace(answer, related=(*together, *others), judged=judged)


def reading_answer(offline: Answer, judge: Judge) -> Answer:
    return replace(offline, judged=_judged(judge, "reading"))


def failed_answer(offline: Answer, judge: Judge, error: ModelError) -> Answer:
    """The offline answer, with one line on why it stands."""
    label = f"No choice from {judge.name}: {error.message}. This is Umpire's own answer."
    judged = replace(_judged(judge, "failed"), label=label, fault=error.fault)
    return replace(offline, notices=(*offline.notices, Notice("judge-failed", label)), judged=judged)


def _with_known_words(found: Found) -> Found:
    """A word that the game lacks bars the stock ranker's Answer, but a language model has understood it."""
    topics = tuple(topic for topic in found.query.topics if topic.wordings)
    return dataclasses.replace(found, query=replace(found.query, topics=topics))


def _as_related(rulebook: Rulebook, candidate: Candidate) -> Related:
    passage = to_passage(rulebook, candidate)
    text = body_of(candidate.entry, candidate.quote) if passage.table else passage.quote
    return Related(passage.id, passage.case, "also decides", text, passage.source, passage.question)


def _judged(judge: Judge, outcome: Outcome) -> Judged:
    if not (endpoint := judge.endpoint):
        said = f"{judge.name} is reading" if outcome == "reading" else f"Ranked by {judge.name}"
        return Judged(judge.name, outcome, f"{said}, on this machine.")
    label = f"{_SAID[outcome].format(judge.name)} passages sent to {endpoint.destination}."
    return Judged(judge.name, outcome, label, sent_to=endpoint.host, left_machine=endpoint.leaves_machine)
