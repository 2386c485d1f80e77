"""An unmerged amendment put where the player says: what that would make of a sentence, and doing it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules_index.compile.merge.aligning import aligned, is_dotted
from rules_index.compile.merge.changed import changed_together, sentences_changed
from rules_index.compile.merge.draft import Draft, Span
from rules_index.compile.merge.finding import find_words
from rules_index.compile.merge.places import marker_end
from rules_index.compile.merge.placing import place
from rules_index.compile.merge.refusals import UncertainError
from rules_index.compile.merge.rows import new_rows
from rules_index.compile.merge.seams import Change, narrowed, removal
from rules_index.model.amendment import Amendment, Edit, MergeChoice
from rules_index.model.text import Paragraph
from rules_index.parse.errata_words import whole_sentences
from rules_index.parse.explanations import without_explanation
from rules_index.parse.sentences import sentences, split_sentences


def propose(entry: Amendment, sentence: str, text: str, words: str | None = None) -> MergeChoice | None:
    """The amendment carried out on one sentence of a case's `text`. None where it does not say how.

    `words` are the player's own wording for the sentence, which may be empty to strike it out. For a
    sentence that is still superseded they may be its own, to keep it.
    """
    rows = new_rows(entry, text) if words is None else None
    if rows and sentence in (old := text[slice(*rows.span)]):
        return MergeChoice("accept", entry.key, old, rows.wording) if rows.wording else None
    edits = [edit for edit in entry.pending if edit.action != "supply"]
    here = [edit for edit in edits if edit.old and find_words(edit.old.rstrip(".,"), sentence, any_case=True)]
    meant = here or [edit for edit in edits if not edit.old][:1] or edits[:1]
    if words is None:
        words = _by_words(sentence, here) if here else _by_wording(sentence, entry, next(iter(meant), None))
        # The new wording is not put in twice: what else it supersedes is struck out.
        if words and not here and sentence in entry.outstanding and words[marker_end(words, 0) :] in text:
            words = ""
    if words is None or (words == sentence and sentence not in entry.outstanding):
        return None
    settled = tuple(edit.said for edit in meant) if len(meant) < len(edits) else ()
    return MergeChoice("accept", entry.key, sentence, words, carries_out=settled)


def carry_out(draft: Draft, entry: Amendment, choices: Sequence[MergeChoice]) -> Amendment:
    """The entry after the player's acceptances. One whose sentence has since left the case is passed over."""
    asked, together = entry, changed_together(entry, draft) if choices else []
    for choice in choices:
        spans = _places_of(choice.sentence, draft.text)[max(choice.occurrence, 0) :]
        if not spans:
            entry = replace(
                entry, reason=f"{entry.reason} The sentence that you chose for it is gone.".strip()
            )
            continue
        change = (
            narrowed(draft.text, Change(spans[0], choice.becomes))
            if choice.becomes
            else removal(draft.text, spans[0])
        )
        draft.splice(change.span, change.new, entry.id, {})
        left = tuple(
            edit for edit in entry.pending if choice.carries_out and edit.said not in choice.carries_out
        )
        reason = " ".join(f"Not merged: {edit.said.rstrip('.')}." for edit in left)
        code = entry.reason_code if left else None
        entry = replace(
            entry,
            applied=True,
            accepted=True,
            partly=bool(left),
            pending=left,
            reason=reason,
            reason_code=code,
            missing=(),
        )
    chosen = Counter(each for choice in choices for each in sentences(choice.sentence))
    others = [each for each in Counter(together) - chosen if each in draft.text]
    if not entry.accepted or not others:
        return entry
    return replace(
        entry,
        partly=True,
        outstanding=tuple(dict.fromkeys([*others, *sentences_changed(entry, draft)])),
        pending=entry.pending or asked.pending,
        reason=f"{entry.reason} It also seems to change what is still marked as superseded.".strip(),
        reason_code=asked.reason_code,
    )


def _places_of(words: str, text: str) -> list[Span]:
    """Where the words stand as a whole sentence, or as several."""
    ends = dict(split_sentences(text))
    spans = ((start, start + len(words)) for start in ends if text.startswith(words, start))
    return [span for span in spans if span[1] in ends.values()]


def _by_words(sentence: str, edits: Sequence[Edit]) -> str | None:
    """Edits that quote the sentence's words need no other hint of their place."""
    draft = Draft([Paragraph(sentence)], "")
    for edit in edits:
        action = "replace" if edit.action == "vague" else edit.action
        bare = Edit(action, edit.old, edit.new, side=edit.side, times=None if edit.times != 1 else 1)
        try:
            changes = place(draft, bare)
        except UncertainError:
            return None
        for change in reversed(changes):
            draft.splice(change.span, change.new, "", {})
    return draft.text


def _by_wording(sentence: str, entry: Amendment, edit: Edit | None) -> str | None:
    """New sentences go after the chosen one, or take its place."""
    if edit and not edit.new:
        return "" if edit.action in ("replace", "rewrite") and not edit.old else None
    new = (edit.new if edit else without_explanation(entry.text)).strip()
    start = marker_end(sentence, 0)
    if is_dotted(new) or not whole_sentences(new):
        with suppress(UncertainError):
            change = aligned(
                sentence, (start, len(sentence)), Edit("restate", new=new), part=True, checked=False
            )
            return sentence[:start] + change.new if change else None
        return None
    if (
        entry.kind in ("addition", "clarification")
        if not edit or edit.action == "vague"
        else edit.action in ("insert", "append")
    ):
        return f"{new} {sentence}" if edit and edit.side == "before" else f"{sentence} {new}"
    return new if marker_end(new, 0) else sentence[:start] + new
