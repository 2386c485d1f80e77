"""Reading the rules: the contents, a case, and the defined terms."""

from collections.abc import Sequence

from assistant.views.actions import Command, Copy, Define, OpenCase
from assistant.views.blocks import Block, Prose, Row, section
from assistant.views.case import case_view, citation_of
from assistant.views.documents import term_view
from assistant.views.errata import diff_view
from assistant.views.presenter import Presenter
from assistant.views.text import button, text
from assistant.web.addresses import Go
from assistant.web.lists import case_label, labelled, listing
from assistant.web.visit import Page, Visit
from rules_index.errors import UmpireError
from rules_index.model.rulebook import Case

_FEWEST_CHAPTERS = 4
_NEIGHBOURS = 12


def contents(visit: Visit) -> Page:
    """The chapters; in a book that is all under a heading or two, what is under those as well."""
    presenter, rulebook = visit.presenter, visit.presenter.rulebook
    chapters = [case for case in rulebook.cases if not case.parent]
    if len(chapters) < _FEWEST_CHAPTERS:
        chapters = [case for chapter in chapters for case in (chapter, *rulebook.children(chapter))]
    buttons = [button("Conflicts", Command("conflicts")), button("Terms", Go(visit.at("terms")))]
    if any(layer.editions for layer in rulebook.layers):
        buttons.append(button("What changed", Command("diff")))
    digest = presenter.digest_notice(case.source for case in chapters)
    return Page("Rules", "rules", [[Row(buttons), *_cases(presenter, chapters), *digest]])


def case(visit: Visit) -> Page:
    presenter, rulebook = visit.presenter, visit.presenter.rulebook
    view, printed = visit.session.rules.case(visit.value("id")), bool(visit.value("printed"))
    found = rulebook.by_id[view.id]
    siblings = [each for each in rulebook.cases if each.parent == found.parent]
    place = next(place for place, each in enumerate(siblings) if each is found)
    turning = [
        *(button(f"‹ {each.number or 'Previous'}", OpenCase(each.id)) for each in siblings[:place][-1:]),
        *(button(f"{each.number or 'Next'} ›", OpenCase(each.id)) for each in siblings[place + 1 :][:1]),
        button("Copy citation", Copy(citation_of(presenter, found))),
    ]
    near = siblings[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
    return Page(
        found.label,
        "rules",
        [[*case_view(presenter, view, printed), Row(turning)]],
        beside=section(text("Around it"), _cases(presenter, near)),
        titled=False,
        other_text=visit.at("case", view.id, printed=int(not printed)),
    )


def terms(visit: Visit) -> Page:
    known = sorted(visit.presenter.rulebook.terms, key=lambda each: each.term.casefold())
    entries = listing((labelled(each.term, each.meaning[:120]), Define(each)) for each in known)
    return Page("Defined terms", "rules", [entries or [Prose(text("This game's documents define none."))]])


def term(visit: Visit) -> Page:
    name = visit.value("name")
    found = [each for each in visit.presenter.rulebook.terms if each.term == name]
    if not found:
        raise UmpireError("unknown-term", f"This game's documents do not define “{name[:80]}”.")
    return Page(name, "rules", [term_view(visit.presenter, each) for each in found])


def editions(visit: Visit) -> Page:
    """What changed between the two newest editions."""
    old, new = visit.session.editions.compared()
    changes = diff_view(visit.presenter, visit.session.editions.diff(old, new), old, new)
    return Page("What changed", "rules", [changes])


def _cases(presenter: Presenter, cases: Sequence[Case]) -> list[Block]:
    return listing((case_label(presenter, each), OpenCase(each.id)) for each in cases)
