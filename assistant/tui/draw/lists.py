"""The lists that open from the menu: layers, notes, saved games, findings and the import report."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from textual.content import Content

from assistant import wording
from assistant.answer.results import NoteView
from assistant.play.results import SaveInfo
from assistant.session.report import Report
from assistant.tui.draw.blocks import Block, Hanging, Heading, Row, Split, Text, spaced
from assistant.tui.draw.ink import ACCENT, ASIDE, BAD, DOUBT, GOOD, HOUSE, MUTED, STRONG, button, ink, link
from assistant.tui.draw.pen import Pen, badges
from assistant.tui.messages import Act, Change
from rules_index.model.rulebook import Finding, Layer
from rules_index.model.source import Source

_KINDS = {
    "qa": "questions and answers",
    "aid": "player aid",
    "optional": "optional rules",
    "house": "house rules",
}
_MOST_FINDINGS = 300


def tick_box(label: str, on: bool, toggle: Callable[[], object]) -> Content:
    return link(f"{'[✓]' if on else '[ ]'} {label}", partial(Change, toggle), STRONG if on else MUTED)


def draw_layers(
    layers: Sequence[Layer], switch: Callable[[Layer, bool], object], reorder: Callable[[list[str]], object]
) -> list[Block]:
    def entry(layer: Layer) -> list[Block]:
        place = layers.index(layer)
        ids = [each.id for each in layers]
        arrows = [
            button(arrow, partial(Change, partial(reorder, _swapped(ids, place, other))))
            if 0 <= other < len(ids)
            else ink("   ")
            for arrow, other in (("▲", place - 1), ("▼", place + 1))
        ]
        box = tick_box(layer.title or layer.id, layer.in_play, partial(switch, layer, not layer.in_play))
        return [Split(box, Content(" ").join(arrows)), Text(ink(_about(layer), MUTED), ink("    "))]

    lead = "What is ticked is in play. Where two disagree, the higher wins."
    usual = button("Usual order", partial(Change, partial(reorder, [])))
    entries = [block for layer in layers for block in entry(layer)]
    return spaced(
        [[Text(ink(lead, ASIDE))], entries, [Row([button("Add a document", partial(Act, "app.add")), usual])]]
    )


def _swapped(ids: list[str], first: int, second: int) -> list[str]:
    swaps = {first: second, second: first}
    return [ids[swaps.get(place, place)] for place in range(len(ids))]


def _about(layer: Layer) -> str:
    needs = f"needs {', '.join(layer.requires)}" if layer.requires else ""
    if layer.document:
        return " · ".join(filter(None, (f"optional rule {layer.id} in {layer.document}", needs)))
    digest = f"a digest of {layer.digest_of}" if layer.digest_of else ""
    return " · ".join(filter(None, (layer.id, _KINDS.get(layer.kind, layer.kind), layer.date, digest)))


def draw_notes(
    pen: Pen, notes: Sequence[NoteView], doomed: set[str], remove: Callable[[str], object]
) -> list[Block]:
    """`doomed` holds the notes whose deletion waits to be confirmed. A bookmark goes at once."""

    def entry(note: NoteView) -> list[Block]:
        first = partial(doomed.add if note.text else remove, note.id)
        delete = link("delete", partial(Change, first), f"underline {MUTED}")
        if note.id in doomed:
            keep, drop = (partial(Change, partial(do, note.id)) for do in (doomed.discard, remove))
            delete = ink("Delete it for good? ", BAD) + button("No", keep) + " " + button("Yes", drop)
        head = Row(
            [*map(pen.case, note.cases), ink(wording.note(note), DOUBT if note.lost else HOUSE), delete], "  "
        )
        return [head, Text(pen.prose(note.text))] if note.text else [head]

    none = "There are none yet. Open a case, and use Bookmark above it or Add a house rule beneath it."
    return spaced(map(entry, notes)) or [Text(ink(none, ASIDE))]


def draw_saves(saves: Sequence[SaveInfo], resume: Callable[[str], object]) -> list[Block]:
    def entry(save: SaveInfo) -> list[Block]:
        name = link(save.name, partial(Change, partial(resume, save.name)))
        where = ink(save.problem, BAD) if save.problem else ink(f"Turn {save.turn}: {' › '.join(save.path)}")
        when = f"{datetime.fromisoformat(save.saved).astimezone():%d %b %Y, %H:%M}" if save.saved else ""
        head = Row([name, ink("in progress" if save.current else "", ACCENT), ink(when, MUTED)], "  ")
        return [Hanging(ink("▶ " if save.current else "  ", ACCENT), [head, Text(where)])]

    lead = "Every step is saved as you go. Choose a game to resume it." if saves else "There are none yet."
    start = button("Start a new game", partial(Act, "new_game"))
    return spaced([[Text(ink(lead, ASIDE))], *map(entry, saves), [Row([start])]])


def draw_findings(pen: Pen, findings: Sequence[Finding]) -> list[Block]:
    entries: list[list[Block]] = [
        [Text(pen.prose(each.message)), pen.citation(pen.case(each.case), each.source)]
        for each in findings[:_MOST_FINDINGS]
    ]
    if len(findings) > _MOST_FINDINGS:
        entries.append([Text(ink(f"`umpire check` lists all {len(findings):,}.", ASIDE))])
    notice = pen.digest_notice(each.source for each in findings)
    return spaced([notice, *entries]) or [Text(ink("✓ Nothing looks wrong.", GOOD))]


def draw_reports(pen: Pen, reports: Sequence[Report]) -> list[Block]:
    def entry(report: Report) -> list[Block]:
        kinds = [badge for kind in report.kinds for badge in badges(Source(report.document, kind))]
        outcome = ink(f"✓ {report.summary}", f"bold {GOOD}") if report.kind else ink("Passed over", DOUBT)
        return [
            Heading(ink(report.document, STRONG)),
            Text(outcome),
            Row(
                [
                    ink(f"Read as {_KINDS.get(report.kind, report.kind)}" if report.kind else "", MUTED),
                    ink(report.date or "", MUTED),
                    *kinds[1:],
                ]
            ),
            *(Text(ink(notice), ink("· ", MUTED)) for notice in report.notices if "--replaces" not in notice),
            *(Text(pen.prose(doubt), ink("? ", f"bold {DOUBT}")) for doubt in report.doubts),
        ]

    actions = [
        button("Ask about it", partial(Act, "view('ask')")),
        button("Browse the rules", partial(Act, "view('rules')")),
        button("Add another", partial(Act, "app.add")),
        button("Check", partial(Act, "check")),
    ]
    return spaced([*map(entry, reports), [Row(actions)]])
