"""Where a passage comes from and why it is shown, as every form of an answer says it."""

from assistant import wording
from assistant.answer.results import Passage, Related
from assistant.views.blocks import Block, Prose, Row
from assistant.views.presenter import Presenter
from assistant.views.text import Text, text

_LONG_NAME = 36
_WHY = {"cited": "It refers to", "chart": "On the chart"}


def source_row(presenter: Presenter, passage: Passage) -> Row:
    label = _name(passage)
    name = presenter.case(passage.id, label) if label else _case_if_any(presenter, passage.id)
    return presenter.citation(
        name, passage.source, passage.in_play, passage.scope, case=passage.id, quote=passage.quote
    )


def chosen_for(passage: Passage) -> list[Block]:
    said = f"You chose this passage for “{passage.chosen_for}”."
    return [Prose(text(said, "remark", "house"))] if passage.chosen_for else []


def related_lead(presenter: Presenter, related: Related, numbered: bool = False) -> Text:
    """Why it is shown, and its case: "Exception 1.3 Dragoons", or with `numbered` "Exception 1.3"."""
    why = text(
        _WHY.get(related.why, related.why.capitalize()),
        "strong",
        "doubt" if related.why == "exception" else "house",
    )
    label = (related.case or "") if numbered else ""
    name = _case_if_any(presenter, related.id, label) or presenter.case(related.case, label)
    return text(" ").join([why, name])


def _name(passage: Passage) -> str:
    """Its number, with the last of its headings: the case's own page shows the rest."""
    titles = passage.heading.split(" > ")
    both = " > ".join(titles[-2:])
    return wording.label(passage.case, both if len(both) <= _LONG_NAME else titles[-1])


def _case_if_any(presenter: Presenter, id_: str, label: str = "") -> Text:
    return presenter.case(id_, label) if id_ in presenter.rulebook.by_id else Text()
