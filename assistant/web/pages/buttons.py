"""The views' actions that change something."""

from assistant.play.results import Position
from assistant.session.results import STEP_MOVES
from assistant.views import actions
from assistant.web.advice import ADVICE
from assistant.web.pages.asking import reply_to
from assistant.web.visit import Outcome, Visit
from assistant.wording import with_advice

CHANGES = (actions.Move, actions.Resume, actions.Rate, actions.Command)


def press(visit: Visit) -> Outcome:
    """A move is made only if the game still stands where the player saw it."""
    action, at = visit.game.offers.get(visit.value("token"))
    play = visit.session.play
    match action:
        case actions.Move(kind, argument):
            return moved(play.move(kind, *filter(None, [argument]), at=at if kind in STEP_MOVES else ""))
        case actions.Resume(save):
            return moved(play.resume(save), visit.at("turn"))
        case actions.Rate(question, passages, right):
            for passage in passages:
                visit.session.feedback.rate(question, passage, right)
            noted = Outcome(say="Noted. That passage comes first for this question from now on.")
            return noted if right else reply_to(visit, question)
        case actions.Command("go_on"):
            return moved(play.move("next", at=at), visit.at("turn"))
    raise NotImplementedError(action)


def moved(position: Position, go: str = "") -> Outcome:
    return Outcome(go, " ".join(with_advice(each, ADVICE) for each in position.notices))
