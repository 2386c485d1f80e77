"""Which of a case's sentences an unmerged amendment changes."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.compile.merge.draft import Draft, Span
from rules_index.compile.merge.finding import find_words
from rules_index.compile.merge.places import locate
from rules_index.compile.merge.rows import new_rows
from rules_index.compile.words import figures, overlap, topic
from rules_index.model.amendment import Amendment, Edit
from rules_index.parse.sentences import split_sentences

_SAME_MATTER = 0.5
"""The share of their words at which an entry in its own words is about a sentence."""
_FEWEST_SHARED = 3
_SPARE = 2
"""How many more places than it means an edit's words may have, for all of them to be marked."""
_COMMON = 3
"""In how many sentences, at the least, a word is common to its case."""


def sentences_changed(entry: Amendment, draft: Draft) -> list[str]:
    if not _changes_the_rule(entry):
        return []
    sentences = split_sentences(draft.text)
    changed = _changed_by(entry, draft, sentences)
    return [
        draft.text[start:end]
        for start, end in sentences
        if any(first < end and start < last for first, last in changed)
    ]


def changed_together(entry: Amendment, draft: Draft) -> list[str]:
    """The sentences, where it changes several. Those that are only rival places for one edit are left out."""
    sure = tuple(edit for edit in entry.pending if edit.times != 1 or len(_pointed_at(edit, draft)) < 2)
    found = sentences_changed(replace(entry, pending=sure), draft) if sure or not entry.pending else []
    return found if len(found) > 1 else []


def _changes_the_rule(entry: Amendment) -> bool:
    if entry.reason_code in ("already", "duplicate", "component"):
        return False
    replaces = any(edit.action in ("replace", "rewrite", "restate") for edit in entry.pending)
    return replaces or entry.kind not in ("addition", "clarification")


def _changed_by(entry: Amendment, draft: Draft, sentences: Sequence[Span]) -> list[Span]:
    """What its edits point at; failing that, the sentences on its matter."""
    if entry.outstanding:
        return [span for span in sentences if draft.text[slice(*span)] in entry.outstanding]
    if not entry.applied and (results := new_rows(entry, draft.text)):
        return list(results.changed)
    if pointed := [span for edit in entry.pending for span in _pointed_at(edit, draft)]:
        return pointed
    if entry.applied or any(edit.old for edit in entry.pending):
        return []
    if entry.kind == "deletion" and not any(edit.within for edit in entry.pending):
        return list(sentences)
    rows = (
        [] if any(each.table for each in entry.paragraphs) else [span for span, p in draft.lines() if p.table]
    )
    topics = {span: topic(draft.text[slice(*span)]) for span in sentences}
    # Words that run through the whole case do not tell which of its sentences is meant.
    uses = Counter(word for words in topics.values() for word in words)
    common = {word for word, count in uses.items() if count >= max(_COMMON, len(sentences) / 2)}
    ours = topic(entry.text) - common
    return [
        span
        for span in sentences
        if span not in rows
        and len(ours & topics[span]) >= min(_FEWEST_SHARED, len(ours))
        and overlap(ours, topics[span] - common) >= _SAME_MATTER
        and draft.text[slice(*span)] not in entry.text
    ]


def _pointed_at(edit: Edit, draft: Draft) -> list[Span]:
    if edit.old:
        # "That" stands in every other sentence, and says nothing of which one is meant.
        found = find_words(edit.old.rstrip(".,"), draft.text, any_case=True)
        telling = (topic(edit.old) or figures(edit.old)) and len(found) <= (edit.times or len(found)) + _SPARE
        return found if telling or len(found) == 1 else []
    names_a_part = edit.within and edit.action in ("replace", "restate")
    return locate(draft, edit.within) if names_a_part or edit.action == "rewrite" else []
