"""The living rules as one HTML page that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec.structs import replace

from assistant import wording
from assistant.answer import lookup
from assistant.answer.results import CaseView
from assistant.export.markdown import MARK
from assistant.render.html import HtmlRenderer
from assistant.session import GameSession
from assistant.views.actions import Action, OpenCase
from assistant.views.blocks import Block, Row
from assistant.views.case import amendment_title, amendment_view, case_body, ruling_view
from assistant.views.notes import notes_view
from assistant.views.presenter import Presenter
from assistant.views.text import Text, text
from rules_index.cache import stamp_of

_FOLDER = Path(__file__).parent


def as_page(session: GameSession) -> str:
    game, rulebook = session.game, session.rules.book()
    presenter = Presenter(game.title, rulebook)
    cases = [case for case in lookup.all_views(rulebook) if case.in_play and _has_content(case)]
    shown = {case.id for case in cases}

    def address(action: Action) -> str | None:
        return f"#{_anchor(action.id)}" if isinstance(action, OpenCase) and action.id in shown else None

    html = HtmlRenderer(address)
    style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    outline = session.play.outline(in_save=False)
    return templates.get_template("page.html").render(
        mark=MARK,
        title=game.title,
        today=date.today(),
        key=f"umpire:{game.slug}:{stamp_of(outline.steps)}",
        style=style,
        script=script,
        hashes={"style": _hash(style), "script": _hash(script)},
        layers=rulebook.layers,
        digest=wording.digest_notice(rulebook, [case.source for case in cases]),
        cases=cases,
        depth={case.id: len(rulebook.parents(case)) for case in rulebook.cases},
        shown=shown,
        outline=outline,
        others=[(heading, html.blocks(blocks)) for heading, blocks in _on_no_case(presenter, shown)],
        label=wording.label,
        anchor=_anchor,
        body=lambda case: html.blocks(_body(presenter, case)),
    )


def _body(presenter: Presenter, case: CaseView) -> list[Block]:
    """The case with only what is in play, over its source and the cases that cite it."""
    in_play = replace(
        case,
        notes=tuple(each for each in case.notes if each.in_play),
        amendments=tuple(each for each in case.amendments if each.in_play),
        rulings=tuple(each for each in case.rulings if each.in_play),
    )
    source = (
        presenter.citation(Text(), case.source, scope=case.scope).items if case.text or case.scope else ()
    )
    citing = text(", ").join(presenter.case(name, name) for name in case.cited_by)
    return [*case_body(presenter, in_play), Row([*source, citing and text("cited by ") + citing])]


def _on_no_case(presenter: Presenter, shown: set[str]) -> Iterator[tuple[str, list[Block]]]:
    """The amendments, rulings and notes that no case holds, each with a heading."""
    rulebook = presenter.rulebook
    # What is said of an optional rule that is not in play is left out with it.
    homes = [case for case in rulebook.cases if case.id in shown or case.layer != case.source.document]
    placed = {each.id for case in homes for parts in (case.amendments, case.rulings) for each in parts}
    for amendment in map(lookup.amendment_view, rulebook.amendments):
        if amendment.in_play and amendment.id not in placed:
            yield amendment_title(amendment), [amendment_view(presenter, amendment)]
    for ruling in rulebook.rulings:
        if ruling.in_play and ruling.id not in placed:
            yield ruling.heading or "Ruling", ruling_view(presenter, ruling)
    if lost := [lookup.note_view(each) for each in rulebook.notes if each.note.text and not any(each.cases)]:
        yield "House rules and notes", notes_view(presenter, lost)


def _has_content(case: CaseView) -> bool:
    """False for a case that is known only by being cited."""
    known = case.amendments or case.rulings or case.quotations or case.notes or case.children
    return case.text is not None or bool(known)


def _anchor(id_: str) -> str:
    return "c-" + quote(id_, safe="").replace("%", "_")


def _hash(content: str) -> str:
    """How a content security policy names the one style and the one script that may run."""
    return "sha256-" + b64encode(sha256(content.encode()).digest()).decode()
