"""The player's judge: what it is, where passages go, and its marks."""

from assistant.judge.results import Examined, ExamResult, JudgeSetup, Marks
from assistant.views.blocks import Block, Grid, Prose, spaced
from assistant.views.text import Text, badge, text
from assistant.wording import count

NO_JUDGE = (
    "No judge is set up. A judge is a larger model of your own, which reads Umpire's best passages and "
    "chooses the sentences that decide. It must first beat Umpire's own ranking in an exam."
)
_HEADERS = ("", "Right first", "Answers right", "Answered rightly", "Declined rightly")
_FAULTS = {
    "timeout": "too slow",
    "refusal": "refused",
    "overflow": "overflowed the context",
    "cut": "cut at the length limit",
    "nonsense": "not a choice",
    "rejected": "rejected",
    "unreachable": "not delivered",
}


def judge_view(setup: JudgeSetup | None) -> list[Block]:
    if setup is None:
        return [Prose(text(NO_JUDGE))]
    if setup.has_a_say:
        state = Prose(
            text(f"{setup.model} passed its exam, and is your judge.", "strong"), badge("✓", "good") + " "
        )
    elif setup.passed:
        state = Prose(text(f"{setup.model} passed its exam, but is switched off.", "strong"))
    else:
        said = f"{setup.model} did not beat Umpire's own ranking, so it has no say in answers."
        state = Prose(text(said, "strong"), badge("✗", "bad") + " ")
    leaves = setup.endpoint and setup.endpoint.leaves_machine
    facts = [
        text(
            _where_passages_go(setup) if setup.passed or setup.prose else "", "doubt" if leaves else "muted"
        ),
        text(f"Its context is {setup.context:,} tokens." if setup.context else "", "muted"),
        text("It adds a generated line to each answer." if setup.prose and setup.on else "", "muted"),
    ]
    return spaced([[state, *map(Prose, filter(None, facts))], _exam(setup.exam) if setup.exam else []])


def examined_view(outcome: Examined) -> list[Block]:
    stays = outcome.judge != outcome.examined
    kept = [Prose(text(f"{outcome.judge.model} is still your judge.", "strong"))] if stays else []
    return spaced([judge_view(outcome.examined), kept])


def before_exam_notice(setup: JudgeSetup, questions: int) -> list[str]:
    """What the player should know before the exam begins."""
    size = ", each a request of about 5,000 tokens" if setup.endpoint else ""
    exam = (
        f"The exam of {setup.model} has {count(questions, 'question')} on an invented game{size}. "
        "It stops early if the model falls far behind."
    )
    return [exam, _where_passages_go(setup)]


def _where_passages_go(setup: JudgeSetup) -> str:
    if not (endpoint := setup.endpoint):
        device = f" ({setup.device})" if setup.device else ""
        return f"It runs inside Umpire{device}, and no question or passage leaves this machine."
    in_clear = not endpoint.is_loopback and not endpoint.origin.startswith("https:")
    said = (
        f"While it is in use, your questions and passages of your rules are sent to {endpoint.destination}."
    )
    return said + " They travel unencrypted." * in_clear


def _exam(exam: ExamResult) -> list[Block]:
    rows = [_row("Umpire alone", exam.stock), _row("With the model", exam.judged)]
    early = ", when it was too far behind to pass" if exam.stopped_early else ""
    faults = ", ".join(f"{number} {_FAULTS.get(fault, fault)}" for fault, number in exam.faults.items())
    lines = [
        f"The exam ended after {count(exam.asked, 'question')}{early}. The model took {exam.seconds:.1f} s "
        f"a question. Where there is an answer, its own choice was right for {_percent(exam.first_alone)}.",
        faults and f"Replies that could not be used: {faults}.",
        "Umpire searched on keywords alone, without its models." if exam.search == "keywords" else "",
    ]
    # Weights that were fitted to a dozen questions give marks that mean nothing.
    table = [] if exam.stopped_early else [Grid(list(map(text, _HEADERS)), rows)]
    if exam.stopped_early:
        lines[0] += f" Umpire's was right for {_percent(exam.stock.first)}."
    return [*table, *(Prose(text(line)) for line in lines if line)]


def _row(name: str, marks: Marks) -> list[Text]:
    shares = marks.first, marks.trust, marks.sure, marks.declined
    return [text(name), *(text(_percent(share)) for share in shares)]


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"
