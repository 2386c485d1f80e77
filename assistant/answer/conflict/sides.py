"""What every basis needs: the sides of a conflict, and the shape of a decision between them."""

from typing import Literal

from msgspec import Struct

from assistant.answer.results import Evidence, Side, Verdict
from rules_index.model.notes import Note
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.source import Source

Pair = tuple[Case, Case]


class Decision(Struct, frozen=True):
    basis: Literal["ruling", "exception", "precedence", "specific", "none"]
    winner: int | None
    """None with a ruling that there is no conflict, and with no basis at all."""
    summary: str
    evidence: tuple[Evidence, ...] = ()

    def between(self, *sides: Side) -> Verdict:
        outcome: Literal["no_conflict", "prevails", "unresolved"] = (
            "unresolved" if self.basis == "none" else "no_conflict" if self.winner is None else "prevails"
        )
        return Verdict(
            sides, outcome, self.winner, self.basis, tuple(dict.fromkeys(self.evidence)), self.summary
        )


def name(case: Case) -> str:
    return case.number or f"“{case.title or case.id}”"


def names(pair: Pair) -> tuple[str, str]:
    """What to call two cases in one sentence. Namesakes are told apart by their documents, or their ids."""
    first, second = pair
    if name(first) != name(second):
        return name(first), name(second)
    if first.source.document == second.source.document:
        return first.id, second.id
    return f"{name(first)} of {first.source.document}", f"{name(second)} of {second.source.document}"


def side_of(case: Case) -> Side:
    """A case as it stands; failing that, what other documents quote of it or do to it."""
    text, source = case.text, case.source
    if text is None and case.quotations:
        source = case.quotations[0].source
        text = "\n".join(["Known only as quoted:", *(quoted.text for quoted in case.quotations)])
    unmerged = [
        f"{entry.kind.capitalize()}, not merged: {entry.text}"
        for entry in case.unmerged
        if entry.reason_code not in ("already", "duplicate")
    ]
    if unmerged:
        text = "\n".join(filter(None, (*unmerged, text) if case.superseded else (text, *unmerged)))
    return Side(case.id, case.number, case.title, text, source, case.scope, case.in_play)


def house_layer(rulebook: Rulebook) -> str:
    """The id of the layer that holds the house rules recorded in Umpire."""
    return next((layer.id for layer in rulebook.layers if layer.recorded), "")


def house_evidence(rulebook: Rulebook, note: Note, case: Case) -> Evidence:
    return Evidence(note.text, case.number, Source(house_layer(rulebook), "house", date=note.created))
