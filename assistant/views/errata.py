"""Errata as a list, a merge before it is accepted, and what changed between editions."""

from collections import Counter
from collections.abc import Iterable, Sequence

from assistant import wording
from assistant.answer.results import AmendmentView
from assistant.session.errata import MergePreview, Sentence
from assistant.views.blocks import Block, Brief, Panel, Prose, Row, spaced
from assistant.views.case import amendment_title, amendment_view
from assistant.views.presenter import Presenter
from assistant.views.text import Text, Tone, badge, text
from rules_index.model.amendment import Stretch
from rules_index.model.difference import ChangeKind, Difference

_TONES: dict[ChangeKind, Tone] = {
    "added": "good",
    "removed": "bad",
    "reworded": "doubt",
    "renumbered": "accent",
}
_WORDS_AROUND = 10
"""How many unchanged words are shown on each side of a change."""


def errata_view(presenter: Presenter, amendments: Sequence[AmendmentView]) -> list[Block]:
    """Each amendment with its id, the unmerged first."""

    def entry(amendment: AmendmentView) -> list[Block]:
        title = text(amendment_title(amendment), "doubt" if amendment.reason else "good")
        off = Text() if amendment.in_play else badge(wording.NOT_IN_PLAY, "bad")
        reason = [presenter.notice(amendment.reason, "aside")] if amendment.reason else []
        return [
            Row([text(amendment.id, "strong"), title, off], "  "),
            Panel([Brief(text(" ".join(amendment.text.split()))), *reason]),
        ]

    entries = spaced(map(entry, sorted(amendments, key=lambda each: not each.reason)))
    digest = presenter.digest_notice(each.source for each in amendments)
    return [*entries, *digest] or [Prose(text("There are no errata."))]


def sentence_label(sentence: Sentence) -> Text:
    """A sentence to choose, starred if the amendment seems to be about it."""
    return text(f"{sentence.number:>2}{'*' if sentence.likely else ' '} ", "strong", "accent") + sentence.text


def preview_view(presenter: Presenter, preview: MergePreview) -> list[Block]:
    lead = Prose(text(f"Sentence {preview.sentence} would read:", "strong"))
    return spaced(
        [[amendment_view(presenter, preview.amendment)], [lead, Panel([Prose(_redline(preview.redline))])]]
    )


def diff_view(presenter: Presenter, differences: Sequence[Difference], old: str, new: str) -> list[Block]:
    """Each changed case as a redline, with the long unchanged stretches left out."""
    counts = ", ".join(f"{n} {change}" for change, n in Counter(each.change for each in differences).items())
    lead = text(f"From {old} to {new}: ", "strong") + (counts or "no change of wording") + "."
    return spaced([[Prose(lead)], *(_difference(presenter, each) for each in differences)])


def _difference(presenter: Presenter, difference: Difference) -> list[Block]:
    label = wording.label(difference.case, difference.title) or "(untitled)"
    cases = presenter.rulebook.numbered(difference.case or "")
    here = next((case.id for case in cases if case.source.document == difference.source.document), None)
    was = text(f"was {difference.was}" if difference.change == "renumbered" else "", "muted")
    head = Row(
        [
            presenter.case(here, label).styled("strong"),
            badge(difference.change, _TONES[difference.change]),
            was,
        ]
    )
    if all(run.change == "kept" for run in difference.redline):
        return [head]
    last = len(difference.redline) - 1
    runs = (_shortened(run, at == 0, at == last) for at, run in enumerate(difference.redline))
    return [head, Panel([Prose(_redline(runs))])]


def _shortened(run: Stretch, first: bool, last: bool) -> Stretch:
    words = run.text.split(" ")
    before, after = 0 if first else _WORDS_AROUND, 0 if last else _WORDS_AROUND + 1
    if run.change != "kept" or len(words) <= before + after + _WORDS_AROUND:
        return run
    return Stretch(" ".join([*words[:before], "…", *words[len(words) - after :]]))


def _redline(runs: Iterable[Stretch]) -> Text:
    """The space after a changed run stays outside its marks."""
    marked = Text()
    for run in runs:
        words = run.text.rstrip()
        marked += text(run.text) if run.change == "kept" else text(words, run.change) + run.text[len(words) :]
    return marked
