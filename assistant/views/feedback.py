"""The player's verdicts on answers."""

from collections.abc import Sequence

from assistant.views.actions import RemoveFeedback
from assistant.views.blocks import Block, Prose, Row, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import badge, button, text
from rules_index.model.feedback import Feedback


def feedback_view(presenter: Presenter, feedback: Sequence[Feedback]) -> list[Block]:
    none = Prose(text("You have not marked any answer as right or wrong.", "aside"))
    return spaced(_entry(presenter, each, deletable=True) for each in feedback) or [none]


def changed_feedback_view(lead: str, presenter: Presenter, feedback: Feedback) -> list[Block]:
    return [Prose(text(lead)), *_entry(presenter, feedback, deletable=False)]


def _entry(presenter: Presenter, feedback: Feedback, deletable: bool) -> list[Block]:
    verdict = badge("this was it", "good") if feedback.right else badge("wrong", "bad")
    case = presenter.case(feedback.passage if feedback.passage in presenter.rulebook.by_id else feedback.case)
    details = [verdict, case, text(f"{feedback.created}, id {feedback.id}", "muted")]
    details += [button("delete", RemoveFeedback(feedback.id))] * deletable
    return [Prose(text(feedback.question, "strong")), Row(details, " · "), *presenter.running(feedback.quote)]
