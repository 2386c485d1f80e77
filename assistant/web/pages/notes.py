"""House rules and notes: the list, and writing one."""

from assistant.views.blocks import Prose
from assistant.views.notes import notes_view
from assistant.views.text import text
from assistant.web.forms import Field, Form, Option
from assistant.web.visit import Outcome, Page, Visit
from rules_index.errors import UmpireError
from rules_index.model.notes import NoteKind
from rules_index.model.rulebook import Case


def listed(visit: Visit) -> Page:
    return Page("House rules and notes", "more", [notes_view(visit.presenter, visit.session.rules.notes())])


def form(visit: Visit) -> Page:
    kind, cases = _subject(visit)
    on = " and ".join(case.label for case in cases)
    title, question, effect = {
        "house": ("House rule", f"How do you play {on}?", "Your rule goes over every document."),
        "note": ("Note", f"Your note on {on}", "It is shown with the case, and changes no rule."),
    }[kind]
    fields = [Field("text", question, "textarea", required=True)]
    if len(cases) == 2:
        sides = [Option(str(place), f"{case.label} prevails") for place, case in enumerate(cases)]
        options = [*sides, Option("", "Neither: both apply")]
        fields.insert(0, Field("winner", "Which prevails?", "radio", options=options, required=True))
    address = visit.at("note", kind=kind, case=[case.id for case in cases])
    return Page(
        title, "rules", [[Prose(text(effect, "remark"))], Form(address, "Record it", fields, leaves=True)]
    )


def write(visit: Visit) -> Outcome:
    kind, cases = _subject(visit)
    winner = {"0": 0, "1": 1}.get(visit.value("winner")) if len(cases) == 2 else None
    visit.session.rules.add_note(kind, visit.value("text"), cases, winner)
    ids = [case.id for case in cases]
    return Outcome(visit.at("conflict", case=ids) if ids[1:] else visit.at("case", *ids), "Recorded.")


def _subject(visit: Visit) -> tuple[NoteKind, list[Case]]:
    cases = [visit.session.rules.find(each) for each in visit.values.getlist("case")[:2]]
    if not cases:
        raise UmpireError("unknown-case", "A house rule or a note belongs to a case.", "write-note")
    return "note" if visit.value("kind") == "note" else "house", cases
