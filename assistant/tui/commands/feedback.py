"""Commands that mark an answer as right or wrong."""

from functools import partial

from assistant.answer.results import Answer
from assistant.tui.commands.base import BaseScreen
from assistant.views.actions import Rate, Say
from assistant.views.answer import offered
from assistant.views.feedback import feedback_view
from assistant.wording import label


async def feedback(screen: BaseScreen) -> None:
    await screen.sheet(
        "Answers you have marked", lambda each: feedback_view(each, screen.session.feedback.all())
    )


async def rate_answer(screen: BaseScreen, answer: Answer, right: bool) -> None:
    """Of several candidates, the player is asked which one it was; "wrong" is said of them all."""
    passages = offered(answer)
    if right and len(passages) > 1:
        options = [(f"{label(each.case, each.heading)}: {each.sentence}", each) for each in passages]
        chosen = await screen.choose("Which one was it?", options)
        passages = [chosen] if chosen else []
    if passages:
        await rate(screen, Rate(answer.read_as or answer.question, tuple(passages), right))


async def rate(screen: BaseScreen, rating: Rate) -> None:
    for passage in rating.passages:
        await screen.change(partial(screen.session.feedback.rate, rating.question, passage, rating.right))
    if rating.right:
        screen.tell("Noted. That passage comes first for this question from now on.", 3)
    else:
        screen.follow(Say(rating.question))


async def remove_feedback(screen: BaseScreen, id_: str) -> None:
    await screen.change(partial(screen.session.feedback.remove, id_))
