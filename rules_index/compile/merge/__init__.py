"""Amendments applied to a copy of a case's text. A wrong merge is worse than none."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules_index.compile.merge.accepting import carry_out
from rules_index.compile.merge.draft import Draft
from rules_index.compile.merge.editions import absorbed
from rules_index.compile.merge.figures import corrected_figure, has_corrected_figure
from rules_index.compile.merge.places import locate, marker_end
from rules_index.compile.merge.placing import place
from rules_index.compile.merge.refusals import UncertainError
from rules_index.compile.merge.sameness import same_amendment
from rules_index.compile.merge.seams import Change, narrowed
from rules_index.compile.merge.versions import is_another_version, is_printed_already
from rules_index.compile.words import NEGATION, topic
from rules_index.model.amendment import Action, Amendment, Edit, Locator, MergeChoice, ReasonCode, Stretch
from rules_index.model.text import Paragraph
from rules_index.parse.errata_words import COMPONENT, LIMITED

__all__ = ["Merged", "absorbed", "merge", "same_amendment", "unmerged"]

_ABSORBED = "The rulebook seems to be a later edition, which has these changes already."
_RUN_IN_TITLE = re.compile(r"([A-Z][A-Z '’/&-]{2,60})[:.] (?=\S)")
_ON_AN_ITEM: dict[Action, Action] = {"rewrite": "replace", "restate": "replace", "append": "insert"}
_MOST_EDITS = 60


class Merged(Struct, frozen=True):
    paragraphs: tuple[Paragraph, ...] | None
    amendments: tuple[Amendment, ...]
    """Those given, each marked as applied or with the reason why not."""
    redline: tuple[Stretch, ...] = ()
    title: str = ""


def merge(
    printed: tuple[Paragraph, ...] | None,
    amendments: Sequence[Amendment],
    title: str = "",
    absent: bool = False,
    outdated: Container[str] = (),
    choices: Sequence[MergeChoice] = (),
) -> Merged:
    """One case after its amendments, given in the order to apply them.

    `printed` is None when the library lacks the text. If it holds the book and the book has no such
    case, the case is `absent`, and an amendment may create it. Entries of `outdated` documents (see
    `absorbed`) change no printed words. The player's `choices` have the last word.
    """
    draft = None if printed is None else Draft(printed, title)
    outcomes = []
    for entry in amendments:
        if choices and MergeChoice("reject", entry.key) in choices:
            outcomes.append(unmerged(entry, "rejected", "You have rejected this merge."))
        elif printed is not None and entry.source.document in outdated:
            trial = _apply(Draft(printed, title), entry)
            outcomes.append(
                unmerged(entry, "already", _ABSORBED) if trial.applied else replace(trial, missing=())
            )
        elif draft is not None:
            outcomes.append(_apply(draft, entry))
        elif draft := _created(entry, title, absent):
            outcomes.append(replace(entry, applied=True))
        elif absent:
            outcomes.append(unmerged(entry, "no-case", "The rulebook has no such case."))
        else:
            outcomes.append(unmerged(entry, "no-text", "The printed case is not in the library."))
    if draft is None:
        return Merged(None, tuple(outcomes), title=title)
    for at, entry in enumerate(outcomes) if choices else ():
        accepted = [each for each in choices if each.action == "accept" and each.entry == entry.key]
        outcomes[at] = carry_out(draft, entry, accepted) if entry.reason else entry
    redline = draft.redline()
    return Merged(draft.paragraphs() if redline else printed, tuple(outcomes), redline, draft.title)


def unmerged(entry: Amendment, code: ReasonCode, reason: str) -> Amendment:
    """The entry as one that stands beside its case, with none of its edits carried out."""
    return replace(entry, reason=reason, reason_code=code, pending=entry.edits)


def _created(entry: Amendment, title: str, absent: bool) -> Draft | None:
    """A case from the entry's words alone: a new one, or one that the entry replaces whole."""
    edit = entry.edits[0] if len(entry.edits) == 1 else None
    if (
        not edit
        or not edit.new
        or edit.proviso
        or LIMITED.search(entry.scope)
        or edit.action not in (("supply", "append", "rewrite") if absent else ("rewrite",))
    ):
        return None
    text = edit.new.strip()
    if named := _RUN_IN_TITLE.match(text):
        title, text = title or named[1], text[named.end() :]
    draft = Draft((), title or entry.subject)
    draft.splice((0, 0), text, entry.id, _models(entry))
    return draft


def _apply(draft: Draft, entry: Amendment) -> Amendment:
    edits = [_confined(edit, entry, draft) for edit in entry.edits if edit.action != "supply"]
    if not edits and entry.kind != "addition":
        if entry.kind != "clarification" and has_corrected_figure(entry.text, draft.text):
            return unmerged(entry, "already", "The case already reads so.")
        edits = corrected_figure(entry.text, draft.text, draft.title)
    if not edits:
        return unmerged(entry, "no-edit", "It names no words to change, so it stands beside the rule.")
    if len(edits) > _MOST_EDITS:
        return unmerged(entry, "unplaced", "It makes too many changes to be sure of.")
    if "scenario" in entry.scope.lower():
        return unmerged(entry, "limited", f"It holds for the {entry.scope.removesuffix(' only')} only.")
    if LIMITED.search(entry.scope):
        return unmerged(
            entry, "limited", f"It stands under “{entry.scope}”, so it may not hold in your game."
        )
    opening = topic(f"{draft.title} {draft.text[:100]}")
    if entry.case and COMPONENT.search(entry.subject) and not topic(entry.subject) <= opening:
        return unmerged(entry, "component", f"It is about the {entry.subject}, not the case's own words.")
    if _retells_the_case(edits, draft):
        entry, edits = replace(entry, own_version=True), [replace(edits[0], action="rewrite")]
        if entry.source.kind not in ("variant", "house"):
            reason = "It is called an addition, but the case already has a rule of its own on this."
            return replace(unmerged(entry, "unsafe", reason), pending=tuple(edits))
    placed, failed = _place_together(draft, edits)
    _carry_out(draft, [change for changes in placed.values() for change in changes], entry)
    # An edit may quote words that an earlier one of the same entry has just changed.
    for at, error in list(failed.items()) if placed else ():
        if error.missing and not edits[at].within and not _hangs_on_failure(at, edits, failed):
            try:
                _carry_out(draft, place(draft, edits[at], draft.added_by(entry.id)), entry)
            except UncertainError:
                continue
            del failed[at]
    left = {at: error for at, error in failed.items() if error.code != "already" or not placed}
    return replace(
        entry,
        applied=bool(placed),
        partly=bool(placed and left),
        reason=_reason(edits, left),
        reason_code=min((error.code for error in left.values()), key="already".__eq__, default=None),
        pending=tuple(edits[at] for at, error in left.items() if error.code != "already"),
        missing=tuple(error.missing for error in left.values() if error.missing),
    )


def _retells_the_case(edits: Sequence[Edit], draft: Draft) -> bool:
    """Whether the entry's one addition would set two versions of a rule one after the other."""
    if len(edits) != 1 or edits[0].action != "append" or edits[0].proviso:
        return False
    return is_another_version(edits[0].new, draft.text) and not is_printed_already(edits[0].new, draft.text)


def _confined(edit: Edit, entry: Amendment, draft: Draft) -> Edit:
    """An entry on "4.3(b)" is about that item alone, where the book prints the item inside 4.3."""
    letter = re.search(r"\d[.(]?([a-z])\)?$", entry.case or "")
    item = Locator("item", label=letter[1] if letter else "")
    if not letter:
        return edit
    if not locate(draft, [item]):
        return _as_new_item(edit, letter[1], draft)
    return replace(edit, action=_ON_AN_ITEM.get(edit.action, edit.action), within=(item, *edit.within))


def _as_new_item(edit: Edit, letter: str, draft: Draft) -> Edit:
    """An addition under the next letter of a list joins that list, marked as its other items are."""
    earlier = Locator("item", label=chr(ord(letter) - 1))
    places = locate(draft, [earlier])
    if edit.action != "append" or len(places) != 1 or marker_end(edit.new, 0):
        return edit
    marker = draft.text[places[0][0] : marker_end(draft.text, places[0][0])]
    marker = re.sub(earlier.label, letter.upper() if marker.isupper() else letter, marker, flags=re.I)
    return replace(edit, action="insert", new=f"\n{marker}{edit.new}", within=(earlier,))


def _place_together(
    draft: Draft, edits: Sequence[Edit]
) -> tuple[dict[int, list[Change]], dict[int, UncertainError]]:
    """Places each edit in the text as the entry's author saw it, so that two numbers can be swapped."""
    placed: dict[int, list[Change]] = {}
    failed: dict[int, UncertainError] = {}
    # The longer quotation first: the "that" inside another edit's words is not the one meant.
    for at in sorted(range(len(edits)), key=lambda at: -len(edits[at].old)):
        taken = [change for changes in placed.values() for change in changes]
        try:
            changes = place(draft, edits[at], [change.span for change in taken if not change.in_title])
        except UncertainError as error:
            failed[at] = error
            continue
        if any(
            _overlap(change, other)
            for n, change in enumerate(changes)
            for other in (*taken, *changes[max(0, n - 1) : n])
        ):
            failed[at] = UncertainError("another of its changes alters the same words")
        else:
            placed[at] = changes
    done = [at for at, error in failed.items() if error.code == "already" and edits[at].old]
    held = {
        at: UncertainError("it depends on a change that could not be placed")
        for at in placed
        if _hangs_on_failure(at, edits, failed)
    }
    if len(done) > len(placed):
        held = dict.fromkeys(
            placed, UncertainError("this edition seems to have its changes already", "already")
        )
    for at, reason in held.items():
        del placed[at]
        failed[at] = reason
    return dict(sorted(placed.items())), dict(sorted(failed.items()))


def _hangs_on_failure(at: int, edits: Sequence[Edit], failed: dict[int, UncertainError]) -> bool:
    """Half of an instruction can turn a rule upside down, or leave a sentence without its verb."""
    edit = edits[at]
    for other in (edits[n] for n, error in failed.items() if n != at and error.code != "already"):
        # Among changes to single words, a new sentence belongs beside them, wherever they are.
        if edit.action == "append" and not re.search(r"\bend\b", edit.said.partition('"')[0]):
            return True
        if other.sentence != edit.sentence:
            continue
        if _negates(edit) or (other.old and _negates(other)):
            return True
        if edit.old and not edit.new and not other.old and other.new and other.new[0] not in "([":
            return True
    return False


def _negates(edit: Edit) -> bool:
    return (
        len(NEGATION.findall(edit.old)) != len(NEGATION.findall(edit.new))
        and len(f"{edit.old} {edit.new}".split()) < 6
    )


def _overlap(first: Change, second: Change) -> bool:
    return (
        first.in_title == second.in_title
        and first.span[0] < second.span[1]
        and second.span[0] < first.span[1]
    )


def _carry_out(draft: Draft, changes: Sequence[Change], entry: Amendment) -> None:
    """From the end backwards, so that each change finds the text before it as it was."""
    models = _models(entry)
    for change in sorted(changes, key=lambda change: change.span)[::-1]:
        if change.in_title:
            draft.title = draft.title[: change.span[0]] + change.new + draft.title[change.span[1] :]
        else:
            least = narrowed(draft.text, change)
            draft.splice(least.span, least.new, entry.id, models)


def _models(entry: Amendment) -> dict[str, Paragraph]:
    """The entry's paragraphs by their lines, so that a list or table that it adds stays one."""
    return {
        line: replace(p, page=None) if not p.table else p
        for p in entry.paragraphs
        for line in p.text.split("\n")
    }


def _reason(edits: Sequence[Edit], failed: dict[int, UncertainError]) -> str:
    if len(failed) == len(edits):
        reasons = "; ".join(dict.fromkeys(error.reason for error in failed.values()))
        return f"{reasons[0].upper()}{reasons[1:]}."
    return " ".join(
        f"Not merged: {edits[at].said.rstrip('.')} ({error.reason})." for at, error in failed.items()
    )
