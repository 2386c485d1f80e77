"""The living rules as one HTML page that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct

from assistant import wording
from assistant.answer.lookup import all_views, amendment_view, note_view
from assistant.answer.results import CaseView
from assistant.export.markdown import MARK
from assistant.play.outline import outline_of
from rules_index.cache import stamp_of
from rules_index.library import Game
from rules_index.model.amendment import Stretch
from rules_index.model.rulebook import Rulebook
from rules_index.model.text import ASIDES, Paragraph
from rules_index.parse.citations import find_citations

_FOLDER = Path(__file__).parent


class Line(Struct, frozen=True):
    """A paragraph with its changes; `paragraph` is None where the whole of one was deleted."""

    paragraph: Paragraph | None
    stretches: tuple[Stretch, ...]


def as_page(game: Game) -> str:
    rulebook = game.rulebook()
    cases = [case for case in all_views(rulebook) if case.in_play and _has_content(case)]
    shown = {case.id for case in cases}
    # What is said of an optional rule that is not in play is left out with it.
    homes = [case for case in rulebook.cases if case.id in shown or case.layer != case.source.document]
    placed = {amendment.id for case in homes for amendment in case.amendments}
    placed |= {ruling.id for case in homes for ruling in case.rulings}
    style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    outline = outline_of(game)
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
        amendments=[amendment_view(a) for a in rulebook.amendments if a.in_play and a.id not in placed],
        rulings=[ruling for ruling in rulebook.rulings if ruling.in_play and ruling.id not in placed],
        lost_notes=[note_view(placed) for placed in rulebook.notes if not any(placed.cases)],
        wording=wording,
        anchor=_anchor,
        lines=_lines,
        linked=lambda text, case: _linked(text, case, rulebook, shown),
    )


def _has_content(case: CaseView) -> bool:
    """A case known only by being cited has nothing to print."""
    known = case.amendments or case.rulings or case.quotations or case.notes or case.children
    return case.text is not None or bool(known)


def _anchor(id_: str) -> str:
    return "c-" + quote(id_, safe="").replace("%", "_")


def _hash(content: str) -> str:
    """How a content security policy names the one style and the one script that may run."""
    return "sha256-" + b64encode(sha256(content.encode()).digest()).decode()


def _linked(
    text: str, case: CaseView | None, rulebook: Rulebook, shown: set[str]
) -> Iterator[tuple[str, str | None]]:
    """The text in pieces, each with the id of the case it leads to, if any."""
    resolved = {r.number: r.target for r in rulebook.cites(rulebook.by_id[case.id])} if case else {}
    start = 0
    for citation in find_citations(text):
        same_number = (each.id for each in rulebook.numbered(citation.number) if each.id in shown)
        target = resolved.get(citation.number, next(same_number, None))
        if target in shown:
            yield text[start : citation.start], None
            yield text[citation.start : citation.end], target
            start = citation.end
    yield text[start:], None


def _lines(paragraphs: Sequence[Paragraph], redline: Sequence[Stretch] = ()) -> list[Line]:
    """The redline, which runs over the whole case, cut at its paragraphs. Sidebars follow, unchanged."""
    body = [paragraph for paragraph in paragraphs if paragraph.role not in ASIDES]
    asides = [Line(each, (Stretch(each.text),)) for each in paragraphs if each.role in ASIDES]
    if not redline:
        return [*(Line(each, (Stretch(each.text),)) for each in body), *asides]
    rows: list[list[Stretch]] = [[]]
    for stretch in redline:
        pieces = [stretch.text] if stretch.change == "removed" else stretch.text.split("\n")
        for place, piece in enumerate(pieces):
            rows += [[]] * bool(place)
            rows[-1].append(Stretch(piece, stretch.change, stretch.amendment))
    lines = []
    for paragraph in body:
        taken = paragraph.text.count("\n") + 1
        own, rows = rows[:taken], rows[taken:]
        lines.append(Line(paragraph, tuple(stretch for row in own for stretch in row)))
    return [*lines, *(Line(None, tuple(row)) for row in rows), *asides]
