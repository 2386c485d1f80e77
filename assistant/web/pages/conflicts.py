"""The known conflicts, and the verdict on any two cases."""

from assistant.answer.results import Verdict
from assistant.views.blocks import Block, Prose, section
from assistant.views.text import text
from assistant.views.verdict import verdict_label, verdict_view
from assistant.web.addresses import Go
from assistant.web.lists import listing
from assistant.web.visit import Page, Visit
from rules_index.cache import stamp_of
from rules_index.errors import UmpireError

_HOW = "To weigh any two cases, type their numbers below with “vs” between."


def known(visit: Visit) -> Page:
    """The contradictions, and under them the exceptions that the rules state themselves."""
    found = visit.game.conflicts(visit.state.rulebook)

    def entries(exceptions: bool) -> list[Block]:
        listed = (each for each in found if (each.kind == "exception") == exceptions)
        return listing((verdict_label(each), Go(visit.at("conflict", known=_name(each)))) for each in listed)

    how = _HOW if entries(False) else f"No contradictions are known in this game. {_HOW}"
    parts: list[list[Block]] = [entries(False), [Prose(text(how, "remark", "muted"))]]
    return Page(
        "Known conflicts",
        "rules",
        parts,
        after=section(text("Exceptions that the rules state"), entries(True)),
    )


def verdict(visit: Visit) -> Page:
    """Of the known conflict of this name, or of the cases given."""
    if cases := visit.values.getlist("case"):
        found: Verdict | None = visit.session.rules.conflict(cases)
    else:
        conflicts = visit.game.conflicts(visit.state.rulebook)
        found = next((each for each in conflicts if _name(each) == visit.value("known")), None)
    if not found:
        raise UmpireError("unknown-conflict", "That is not among the known conflicts of the rules in play.")
    title = " vs ".join(dict.fromkeys(side.case or side.title for side in found.sides))
    return Page(title, "rules", [verdict_view(visit.presenter, found)])


def _name(verdict: Verdict) -> str:
    """It outlasts a change of verdict, and of the conflict's place in the list."""
    return stamp_of(sorted((side.id, side.source.document) for side in verdict.sides))[:12]
