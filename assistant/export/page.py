"""The living rules as one HTML page that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import replace

from assistant import wording
from assistant.answer import lookup
from assistant.answer.results import CaseView
from assistant.export.markdown import MARK
from assistant.render.html import STYLE_SHEET, HtmlRenderer
from assistant.session import GameSession
from assistant.views.actions import Action, OpenCase
from assistant.views.blocks import Block, DigestNotice, Prose, Row
from assistant.views.case import amendment_title, amendment_view, case_body, ruling_view
from assistant.views.notes import notes_view
from assistant.views.presenter import Presenter
from assistant.views.text import Text, text
from assistant.views.verdict import verdict_view
from rules_index.cache import stamp_of

_FOLDER = Path(__file__).parent
_STYLES = (STYLE_SHEET, _FOLDER / "page.css")
_SCRIPTS = tuple(_FOLDER / name for name in ("ranking.js", "search.js", "checklist.js"))


def as_page(session: GameSession) -> str:
    game, rulebook = session.game, session.rules.book()
    presenter = Presenter(game.title, rulebook)
    cases = [case for case in lookup.all_views(rulebook) if _has_content(case)]
    shown = {case.id for case in cases}

    def target(action: Action) -> str | None:
        return f"#{_anchor(action.id)}" if isinstance(action, OpenCase) and action.id in shown else None

    def draw(blocks: list[Block]) -> Markup:
        """The digest notice stands once, at the top."""
        return Markup(HtmlRenderer(target).blocks(b for b in blocks if not isinstance(b, DigestNotice)))

    style, script = ("".join(f.read_text(encoding="utf-8") for f in files) for files in (_STYLES, _SCRIPTS))
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    checklist, position = session.play.checklist(), session.state().position
    in_play = [case for case in cases if case.in_play]
    verdicts = [each for each in session.rules.conflicts() if all(side.in_play for side in each.sides)]
    return templates.get_template("page.html").render(
        mark=MARK,
        title=game.title,
        today=date.today(),
        key=f"umpire:{game.slug}:{stamp_of(checklist.outline.steps)}",
        style=Markup(style),
        script=Markup(script),
        hashes={"style": _hash(style), "script": _hash(script)},
        index=Markup(msgspec.json.encode(session.rules.portable_index()).decode().replace("<", "\\u003c")),
        layers=rulebook.layers,
        digest=wording.digest_notice(rulebook, [case.source for case in in_play]),
        cases=cases,
        depth={case.id: len(rulebook.parents(case)) for case in rulebook.cases},
        shown=shown,
        checklist=checklist,
        turn=position.turn if position else 1,
        amended=draw(list(_amended(presenter, in_play))),
        verdicts=[(each, draw(verdict_view(presenter, each, listed=True))) for each in verdicts],
        others=[(id_, title, draw(blocks)) for id_, title, blocks in _on_no_case(presenter, in_play)],
        label=wording.label,
        anchor=_anchor,
        body=lambda case: draw(_body(presenter, case) if case.in_play else _left_out(presenter, case)),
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
    numbered = presenter.rulebook.numbered
    citing = [presenter.case(name, name if numbered(name) else "") for name in case.cited_by]
    return [
        *case_body(presenter, in_play),
        Row([*source, text("cited by" if citing else "", "muted"), *citing]),
    ]


def _left_out(presenter: Presenter, case: CaseView) -> list[Block]:
    """In place of a case that is not in play, so that a reference to it does not lead nowhere."""
    rulebook = presenter.rulebook
    layer = next((each for each in rulebook.layers if each.id == rulebook.by_id[case.id].layer), None)
    if layer and not layer.document:
        what = f"This is from {layer.title or layer.id}, which"
    else:
        what = "This is an optional rule that"
    said = f"{what} was not in play when the file was made. It is left out, with its errata and rulings."
    return [Prose(text(said, "remark", "aside"))]


def _amended(presenter: Presenter, cases: list[CaseView]) -> Iterator[Block]:
    for case in cases:
        if titles := [amendment_title(each) for each in case.amendments if each.in_play]:
            yield Prose(presenter.case(case.id) + text(f" {'; '.join(dict.fromkeys(titles))}", "muted"))


def _on_no_case(presenter: Presenter, cases: list[CaseView]) -> Iterator[tuple[str, str, list[Block]]]:
    """The amendments, rulings and notes that no case holds, each with its id and a heading."""
    rulebook, shown = presenter.rulebook, {case.id for case in cases}
    # What is said of an optional rule that is not in play is left out with it.
    homes = [case for case in rulebook.cases if case.id in shown or case.layer != case.source.document]
    placed = {each.id for case in homes for parts in (case.amendments, case.rulings) for each in parts}
    for amendment in map(lookup.amendment_view, rulebook.amendments):
        if amendment.in_play and amendment.id not in placed:
            yield amendment.id, amendment_title(amendment), [amendment_view(presenter, amendment)]
    for ruling in rulebook.rulings:
        if ruling.in_play and ruling.id not in placed:
            yield ruling.id, ruling.heading or "Ruling", ruling_view(presenter, ruling)
    for note in (lookup.note_view(each) for each in rulebook.notes if each.note.text and not any(each.cases)):
        yield note.id, "House rules and notes", notes_view(presenter, [replace(note, cases=())])


def _has_content(case: CaseView) -> bool:
    """False for a case that is known only by being cited."""
    known = case.amendments or case.rulings or case.quotations or case.notes or case.children
    return case.text is not None or bool(known)


def _anchor(id_: str) -> str:
    return "c-" + quote(id_, safe="").replace("%", "_")


def _hash(content: str) -> str:
    """How a content security policy names the one style and the one script that may run."""
    return "sha256-" + b64encode(sha256(content.encode()).digest()).decode()
