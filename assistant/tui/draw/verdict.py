"""A verdict and its evidence, over the two texts side by side."""

from functools import partial

from assistant import wording
from assistant.answer.results import Side, Verdict
from assistant.tui.draw.blocks import Barred, Block, Card, Row, SideBySide, Text, spaced
from assistant.tui.draw.ink import ASIDE, DOUBT, GOOD, LINE, MARKED, STRONG, badge, button, ink
from assistant.tui.draw.pen import Pen
from assistant.tui.messages import Act, WriteNote


def draw_verdict(pen: Pen, verdict: Verdict, listed: bool = False) -> list[Block]:
    """`listed` is for when the list of known conflicts is already beside it."""
    sign, colour = sign_of(verdict)
    firm = sign == "✓"
    evidence = [
        [
            *pen.exchange(each.question, each.quote, MARKED if firm and not place else ""),
            pen.citation(pen.case(each.case), each.source),
        ]
        for place, each in enumerate(verdict.evidence)
    ]
    cards = [_side(pen, side, place == verdict.winner) for place, side in enumerate(verdict.sides)]
    cases = tuple(dict.fromkeys(side.id for side in verdict.sides if side.id in pen.rulebook.by_id))[:2]
    cases = cases or tuple(case.id for case in pen.rulebook.numbered(verdict.sides[0].case or "")[:1])
    actions = [button("Record a house ruling", partial(WriteNote, "house", cases))] if cases else []
    if not listed:
        actions.append(button("Known conflicts", partial(Act, "view('conflicts')")))
    return [
        Row([badge(f"{sign} {wording.verdict(verdict)}", colour)]),
        Barred(spaced([[Text(pen.prose(verdict.summary, STRONG))], *evidence]), colour, "┃" if firm else "┆"),
        SideBySide(cards),
        Row(actions),
    ]


def sign_of(verdict: Verdict) -> tuple[str, str]:
    """A convention is not the documents' word, so it is not drawn as if it were."""
    if verdict.verdict == "unresolved":
        return "?", DOUBT
    return ("~", DOUBT) if verdict.basis == "specific" else ("✓", GOOD)


def _side(pen: Pen, side: Side, prevails: bool) -> Card:
    name = pen.case(side.id if side.id in pen.rulebook.by_id else side.case, side_name(side))
    title = ink("✓ Prevails: ", f"bold {GOOD}") + name if prevails else name
    instead = "Its text is not in your library." if side.text is None else "Its rules are in its sub-cases."
    words = pen.running(side.text) if side.text else pen.running(instead, ASIDE)
    source = pen.citation(ink(""), side.source, side.in_play, side.scope)
    known = side.text is not None or side.scope or not side.in_play
    return Card(title, [*words, source] if known else words, GOOD if prevails else LINE)


def side_name(side: Side) -> str:
    return wording.label(side.case, side.title) or side.id
