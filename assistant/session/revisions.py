"""What the player's own models do with an answer that is already shown: choose again, and add a line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assistant.answer.ask import Asker
from assistant.answer.results import Answer
from assistant.judge.stored import read_setup, usable_setup
from assistant.reason.endpoint import configured
from rules_index.errors import UmpireError
from rules_index.search.searcher import Found

if TYPE_CHECKING:
    from assistant.reason.chat import Cancelled


@dataclass(frozen=True)
class Revision:
    answer: Answer
    found: Found | None = None
    """The passages in their new order, once the judge has given one."""


def passages_for_judge(asker: Asker) -> int:
    """How many passages the player's judge will read, so that one search serves both answers; or 0."""
    setup = usable_setup(asker.game.home.path)
    if not (setup and setup.has_a_say):
        return 0
    from assistant.judge.opinion import PASSAGES

    return PASSAGES


def judge_again(
    asker: Asker, offline: Answer, found: Found | None, situation: Sequence[str], cancelled: "Cancelled"
) -> Iterator[Revision]:
    """The offline answer while the judge reads, and then the final one. Nothing without a judge.

    `found` is the search behind the offline answer, if that was made for a judge.
    """
    try:
        setup = read_setup(asker.game.home.path)
    except UmpireError as error:
        yield Revision(replace(offline, notices=(*offline.notices, error.notice)))
        return
    if not (setup and setup.exam and setup.has_a_say):
        return
    from assistant.judge import answers
    from assistant.judge.opinion import PASSAGES
    from assistant.judge.starting import shared_judge
    from assistant.reason.chat import ModelError

    judge, question = shared_judge(setup), offline.read_as or offline.question
    search = partial(asker.find, situation=situation, wanted=PASSAGES)
    rulebook, found = asker.game.rulebook(), found or search(question)
    if not found.ranking.best or found.ranking.best[0].chosen_for:  # the player's own choice stands
        return
    try:
        if (setup.exam.search, found.mode) == ("keywords", "full"):
            raise ModelError("unexamined", "it has beaten only keyword search, and must take its exam again")
        yield Revision(answers.reading_answer(offline, judge))
        opinion = judge.consider(question, found, search, cancelled)
    except ModelError as error:
        yield Revision(
            offline if error.fault == "cancelled" else answers.failed_answer(offline, judge, error)
        )
        return
    answer = answers.judged_answer(question, rulebook, found, judge, opinion, setup.exam.calibration)
    elsewhere = [
        each for each in offline.notices if each.code == "other-game" and answer.status != "answered"
    ]
    yield Revision(
        replace(
            answer, question=offline.question, read_as=offline.read_as, notices=(*answer.notices, *elsewhere)
        ),
        answers.reranked(found, opinion, setup.exam.calibration),
    )


def add_prose(asker: Asker, answer: Answer) -> Iterator[Answer]:
    """The answer with each stage of its generated line, if the player has asked for one."""
    setup = usable_setup(asker.game.home.path)
    endpoint = setup.endpoint if setup and setup.on and setup.prose else configured()
    in_vain = answer.judged and answer.judged.outcome in ("none", "failed")
    if endpoint and answer.passages and not answer.listing and not in_vain:
        from assistant.reason.reasoner import Reasoner

        for generated in Reasoner(endpoint, asker.game.rulebook(), asker.ask).reason(answer):
            yield replace(answer, generated=generated)
