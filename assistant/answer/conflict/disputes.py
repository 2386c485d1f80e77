"""Two rulings that answer one question differently."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.answer.conflict.rulings import ruling_evidence
from assistant.answer.conflict.sides import Decision
from assistant.answer.results import Side, Verdict
from rules_index.model.rulebook import Rulebook
from rules_index.model.ruling import Ruling
from rules_index.model.source import is_later


def dispute_verdicts(rulebook: Rulebook) -> Iterator[tuple[set[str], Verdict]]:
    """A verdict on each such pair, with the ids of the cases that the two are filed under."""
    rulings = {ruling.id: ruling for ruling in rulebook.rulings}
    for pair in rulebook.disputes:
        first, second = (rulings[id_] for id_ in pair)
        if first.reversed_by:
            continue  # both have given way to a third
        cases = {case.id for case in rulebook.cases for ruling in case.rulings if ruling.id in pair}
        verdict = _decision(first, second).between(_side(first), _side(second))
        yield cases, replace(verdict, kind="rulings")


def _decision(first: Ruling, second: Ruling) -> Decision:
    evidence = (ruling_evidence(first), ruling_evidence(second))
    dated = is_later(first.source.date, second.source.date)
    if second.reversed_by and dated:
        return Decision("ruling", 0, f"The {_name(first)} reverses the {_name(second)}.", evidence)
    if second.reversed_by:
        summary = (
            f"You have put {first.source.document} above {second.source.document}, which answers otherwise."
        )
        return Decision("precedence", 0, summary, evidence)
    doubt = "the questions differ a little" if dated else "nothing says which is the later"
    summary = f"The {_name(first)} and the {_name(second)} answer differently, and {doubt}. Read both."
    return Decision("none", None, summary, evidence)


def _name(ruling: Ruling) -> str:
    return f"ruling of {ruling.source.date}" if ruling.source.date else f"ruling in {ruling.source.document}"


def _side(ruling: Ruling) -> Side:
    title = _name(ruling) + ", reversed" * bool(ruling.reversed_by)
    return Side(ruling.id, next(iter(ruling.cases), None), title, ruling.answer, ruling.source)
