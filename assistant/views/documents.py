"""What was found in the documents: the import report, likely mistakes, layers and defined terms."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant.views.blocks import Block, Heading, Prose, Row, spaced
from assistant.views.presenter import Presenter, badges
from assistant.views.text import text
from rules_index.model.document import Term
from rules_index.model.rulebook import Finding, Layer
from rules_index.model.source import Source
from rules_index.notices import Notice

if TYPE_CHECKING:
    from assistant.session.report import Report
    from rules_index.library import Upload

_KINDS = {
    "qa": "questions and answers",
    "aid": "player aid",
    "optional": "optional rules",
    "house": "house rules",
}
_MOST_DOUBTS = 5


def reports_view(presenter: Presenter, reports: Sequence["Report"]) -> list[Block]:
    def entry(report: "Report") -> list[Block]:
        outcome = (
            text(f"✓ {report.summary}", "strong", "good") if report.kind else text("Passed over", "doubt")
        )
        read_as = (
            f"Read as {_KINDS.get(report.kind, report.kind)}, for {presenter.title}" if report.kind else ""
        )
        parts = [badges(Source(report.document, kind)) for kind in report.kinds[1:]]
        doubts = list(report.doubts[:_MOST_DOUBTS])
        if (more := len(report.doubts) - _MOST_DOUBTS) > 0:
            doubts.append(Notice("more-doubts", f"And {more} more.", "check"))
        return [
            Heading(text(report.document, "strong")),
            Prose(outcome),
            Row([text(read_as, "muted"), text(report.date or "", "muted"), *parts], " · "),
            *(Prose(presenter.notice(each, "remark").text, text("· ", "muted")) for each in report.notices),
            *(Prose(presenter.notice(each, "remark").text, text("? ", "strong", "doubt")) for each in doubts),
        ]

    return spaced(map(entry, reports))


def offer_label(upload: "Upload") -> str:
    """A file in an archive, as it is offered for import."""
    name = " ".join(upload.name.split())
    return f"{name} (a picture, to read by OCR)" if upload.passed_over else name


def findings_view(presenter: Presenter, findings: Sequence[Finding]) -> list[Block]:
    entries = spaced(
        [Prose(presenter.prose(each.message)), presenter.citation(presenter.case(each.case), each.source)]
        for each in findings
    )
    digest = presenter.digest_notice(each.source for each in findings)
    return [*entries, *digest] or [Prose(text("✓ Nothing looks wrong.", "good"))]


def layer_about(layer: Layer) -> str:
    """What a layer is, on one line."""
    if layer.document:
        needs = f"needs {', '.join(layer.requires)}" if layer.requires else ""
        return " · ".join(filter(None, (f"optional rule {layer.id} in {layer.document}", needs)))
    digest = f"a digest of {layer.digest_of}" if layer.digest_of else ""
    return " · ".join(
        filter(None, (layer.id, _KINDS.get(layer.kind, layer.kind), layer.date, digest, edition_about(layer)))
    )


def edition_about(layer: Layer) -> str:
    """Where a layer stands among a book's editions; empty if the game has only one."""
    if layer.fits:
        return f"for {' and '.join(layer.fits)}"
    if not layer.editions:
        return ""
    age = "the newest edition" if layer.id == layer.editions[0] else "an earlier edition"
    return f"{age}: {layer.edition}" if layer.edition else age


def term_view(presenter: Presenter, term: Term) -> list[Block]:
    source = presenter.citation(presenter.case(term.case), term.source)
    return [Prose(presenter.prose(term.meaning)), source, *presenter.digest_notice([term.source])]
