"""Whatever a conversation gives back, and the words that a language model adds to an answer."""

from assistant.answer.results import Answer, CaseView, Generated, Judged, Verdict
from assistant.play.results import Roll
from assistant.session.results import Reply
from assistant.views.answer import answer_view
from assistant.views.blocks import Block, Card, Prose, Row
from assistant.views.dice import outcome_view
from assistant.views.presenter import Presenter
from assistant.views.text import text
from assistant.views.verdict import verdict_view
from assistant.views.walk import next_step_view


def reply_view(presenter: Presenter, reply: Reply) -> list[Block]:
    """A case is only named, for the front end to open."""
    if isinstance(reply, Answer):
        return [
            *_judged(reply.judged),
            *answer_view(presenter, reply),
            *_generated(presenter, reply.generated),
        ]
    if isinstance(reply, Verdict):
        return verdict_view(presenter, reply)
    if isinstance(reply, Roll):
        return outcome_view(presenter, reply)
    if isinstance(reply, CaseView):
        return [Row([text("Opened", "muted"), presenter.case(reply.id)])]
    return next_step_view(reply)


def case_behind(reply: Reply) -> str | None:
    """The id of what a verdict or an answer rests on, to show beside it."""
    if isinstance(reply, Verdict):
        return reply.sides[reply.winner or 0].id
    found = isinstance(reply, Answer) and reply.status != "not_found" and reply.passages
    return found[0].id if found else None


def _judged(judged: Judged | None) -> list[Block]:
    """Who chose. It comes first, so that a long answer cannot hide it. A failure is among the notices."""
    if judged is None or judged.outcome == "failed":
        return []
    return [Prose(text(judged.label, "doubt" if judged.left_machine else "aside"))]


def _generated(presenter: Presenter, generated: Generated | None) -> list[Block]:
    if generated is None:
        return []
    if not generated.text and generated.state != "writing":
        return [presenter.notice(generated.notice)]
    state = "writing, not yet checked" if generated.state == "writing" else "citations checked"
    title = text("Generated", "strong", "house") + text(f" · {state}", "muted")
    blocks = [Prose(presenter.prose(generated.text or "…")), Prose(text(generated.label, "aside"))]
    return [Card(title, blocks, "house")]
