"""A verdict and its evidence, over the two texts side by side."""

from collections.abc import Sequence

from assistant import wording
from assistant.answer.results import Side, Verdict
from assistant.views.actions import Command, WriteNote
from assistant.views.blocks import Block, Card, Columns, Panel, Prose, Row, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import Text, Tone, badge, button, text
from rules_index.notices import Notice

_VERDICTS = {"no_conflict": "No conflict", "prevails": "Settled", "unresolved": "Not settled"}
_BASES = {
    "ruling": "by a ruling",
    "exception": "by an exception stated in the text",
    "precedence": "by precedence",
    "specific": "by convention only",
    "none": "by the documents",
}


def verdict_view(presenter: Presenter, verdict: Verdict, listed: bool = False) -> list[Block]:
    """`listed` is for when the list of known conflicts is already beside it."""
    sign, tone = _sign(verdict)
    rulebook, firm = presenter.rulebook, tone == "good"
    summary = [Prose(presenter.prose(verdict.summary, "strong"))]
    cases = tuple(dict.fromkeys(side.id for side in verdict.sides if side.id in rulebook.by_id))[:2]
    cases = cases or tuple(case.id for case in rulebook.numbered(verdict.sides[0].case or "")[:1])
    buttons = [button("Record a house ruling", WriteNote("house", cases))] if cases else []
    if not listed:
        buttons.append(button("Known conflicts", Command("conflicts")))
    return [
        Row([badge(f"{sign} {_title(verdict)}", tone)]),
        Panel(spaced([summary, *_evidence(presenter, verdict)]), tone, "firm" if firm else "tentative"),
        Columns(
            [
                _side(presenter, side, tone if place == verdict.winner else None)
                for place, side in enumerate(verdict.sides)
            ]
        ),
        Row(buttons),
        *presenter.digest_notice(
            each.source for parts in (verdict.sides, verdict.evidence) for each in parts
        ),
    ]


def verdict_label(verdict: Verdict) -> Text:
    """A verdict on one line, for a list to choose from."""
    sign, tone = _sign(verdict)
    names = list(dict.fromkeys(side.case or _name(side) for side in verdict.sides))
    both = {"rulings": "two rulings", "figures": "rule and example"}.get(verdict.kind, "two versions")
    title = " vs ".join(names) if len(names) > 1 else f"{names[0]}, {both}"
    topics = " / ".join(dict.fromkeys(side.title for side in verdict.sides if side.case and side.title))
    return text(f"{sign} ", "strong", tone) + title + text(f"  {topics or _title(verdict).lower()}", "muted")


def verdicts_view(presenter: Presenter, verdicts: Sequence[Verdict], folded: bool = False) -> list[Block]:
    """Each verdict in brief; if `folded`, the stated exceptions only as a count."""

    def entry(verdict: Verdict) -> list[Block]:
        tone = _sign(verdict)[1]
        blocks: list[Block] = [
            Prose(text(f"{_title(verdict)}. ", "strong", tone) + presenter.prose(verdict.summary))
        ]
        evidence = _evidence(presenter, verdict)
        if verdict.kind == "amendments":  # no number tells the two versions apart
            evidence = [list(_side(presenter, side, None).blocks) for side in verdict.sides]
        blocks += spaced(evidence if verdict.kind in ("rulings", "amendments", "figures") else evidence[:1])
        return [
            Prose(text(" against ").join(text(_name(side), "strong") for side in verdict.sides)),
            Panel(blocks, tone),
        ]

    shown = [verdict for verdict in verdicts if not (folded and verdict.kind == "exception")]
    entries = list(map(entry, shown))
    if hidden := len(verdicts) - len(shown):
        said = "" if shown else "No contradictions are known. "
        said += f"The rules state {wording.count(hidden, 'exception')} of their own."
        entries.append([presenter.notice(Notice("exceptions-folded", said, "list-exceptions"), "aside")])
    digest = presenter.digest_notice(side.source for verdict in shown for side in verdict.sides)
    return [*spaced(entries), *digest] or [Prose(text("No conflicts are known."))]


def _title(verdict: Verdict) -> str:
    return f"{_VERDICTS[verdict.verdict]} {_BASES[verdict.basis]}"


def _sign(verdict: Verdict) -> tuple[str, Tone]:
    """Its sign and tone. A convention is not the documents' word, so it is not drawn as if it were."""
    if verdict.verdict == "unresolved":
        return "?", "doubt"
    return ("~", "doubt") if verdict.basis == "specific" else ("✓", "good")


def _evidence(presenter: Presenter, verdict: Verdict) -> list[list[Block]]:
    firm = _sign(verdict)[1] == "good"
    return [
        [
            *(
                presenter.exchange(each.question, each.quote, "deciding")
                if firm and not place
                else presenter.exchange(each.question, each.quote)
            ),
            presenter.citation(presenter.case(each.case), each.source),
        ]
        for place, each in enumerate(verdict.evidence)
    ]


def _side(presenter: Presenter, side: Side, prevails: Tone | None) -> Card:
    """`prevails` is the verdict's tone, for the winner."""
    title = presenter.case(side.id if side.id in presenter.rulebook.by_id else side.case, _name(side))
    if prevails:
        title = text(f"{'✓' if prevails == 'good' else '~'} Prevails: ", "strong", prevails) + title
    instead = "Its text is not in your library." if side.text is None else "Its rules are in its sub-cases."
    blocks = presenter.running(side.text) if side.text else presenter.running(instead, "aside")
    if side.text is not None or side.scope or not side.in_play:
        blocks.append(presenter.citation(Text(), side.source, side.in_play, side.scope))
    return Card(title, blocks, prevails or "muted")


def _name(side: Side) -> str:
    return wording.label(side.case, side.title) or side.id
