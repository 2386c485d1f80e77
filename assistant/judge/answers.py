"""The answer that follows from a judge's opinion: the book's own words, and who chose them."""

import dataclasses
import math
from typing import Literal

from msgspec.structs import replace

from assistant.answer.ask import to_answer
from assistant.answer.passages import to_passage
from assistant.answer.results import Answer, Judged, Related
from assistant.judge.calibration import LOWEST_THRESHOLD, weigh
from assistant.judge.opinion import Judge, Opinion
from assistant.judge.results import Calibration
from assistant.reason.chat import ModelError
from rules_index.model.rulebook import Rulebook
from rules_index.search.candidate import Candidate
from rules_index.search.searcher import Found
from rules_index.search.windows import body_of

_SHOWN = 4

Outcome = Literal["chose", "none", "outweighed", "failed"]


def offline_answer(question: str, rulebook: Rulebook, found: Found) -> Answer:
    """The stock ranker's own answer, from a search that was made for a judge."""
    return to_answer(question, rulebook, _ranked(found, found.ranking.best, found.ranking.confidence))


def judged_answer(
    question: str, rulebook: Rulebook, found: Found, judge: Judge, opinion: Opinion, calibration: Calibration
) -> Answer:
    """It is an Answer only if the judge chose the first passage, and it or the stock ranker is sure."""
    weighed = weigh(opinion, found.ranking.confidence, calibration.weights)
    first, least = weighed.order[0], found.weights.answered
    chose = opinion.chose(first)
    judge_is_sure = opinion.sure and weighed.confidence >= calibration.threshold
    stock_is_sure = (
        first == 0 and found.ranking.confidence >= least and weighed.confidence >= LOWEST_THRESHOLD
    )
    if chose and (judge_is_sure or stock_is_sure):
        confidence = max(weighed.confidence, least)
    else:
        confidence = min(weighed.confidence, math.nextafter(least, 0))
    best = [opinion.candidates[at] for at in weighed.order]
    answer = to_answer(question, rulebook, _ranked(found, best, confidence))
    together = [_as_related(rulebook, each) for each in opinion.together if chose]
    others = [each for each in answer.related if not any(each.text == said.text for said in together)]
    outcome: Outcome = "chose" if chose else "none" if opinion.choice is None else "outweighed"
    judged = replace(_judged(judge, outcome), sure=chose and judge_is_sure, reworded=opinion.reworded)
    return replace(answer, related=(*together, *others), judged=judged)


def failed_answer(offline: Answer, judge: Judge, error: ModelError) -> Answer:
    """The offline answer, with one line on why it stands."""
    label = f"No choice from {judge.name}: {error.message}. This is Umpire's own answer."
    return replace(offline, judged=replace(_judged(judge, "failed"), label=label, fault=error.fault))


def _ranked(found: Found, best: list[Candidate], confidence: float) -> Found:
    ranking = dataclasses.replace(found.ranking, best=best[:_SHOWN], confidence=confidence)
    return dataclasses.replace(found, ranking=ranking)


def _as_related(rulebook: Rulebook, candidate: Candidate) -> Related:
    passage = to_passage(rulebook, candidate)
    text = body_of(candidate.entry, candidate.quote) if passage.table else passage.quote
    return Related(passage.id, passage.case, "also decides", text, passage.source, passage.question)


def _judged(judge: Judge, outcome: Outcome) -> Judged:
    said = {
        "chose": f"Chosen by {judge.name}, from",
        "none": f"{judge.name} found no answer in",
        "outweighed": f"Umpire's ranking outweighs the choice of {judge.name}, from",
    }.get(outcome)
    if not (endpoint := judge.endpoint):
        return Judged(judge.name, outcome, f"Ranked by {judge.name}, on this machine.")
    label = f"{said} passages sent to {endpoint.destination}."
    return Judged(judge.name, outcome, label, sent_to=endpoint.host, left_machine=endpoint.leaves_machine)
