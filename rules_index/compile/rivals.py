"""Two documents that amend one case: they may say the same, or things that cannot both hold."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.compile.merge import same_amendment, unmerged
from rules_index.compile.words import figures, overlap, topic, words_of
from rules_index.model.amendment import Amendment, Edit
from rules_index.parse.sentences import sentences

_SAME_MATTER = 0.6
"""The share of their words at which two entries are two versions of one rule."""
_SAME_MATTER_OTHER_EDITION = 0.35
_SAME_SENTENCE = 0.6
_COMPARED = 30
"""How many entries, or sentences, each is compared with. No real case has as many."""
_PLACED = ("replace", "rewrite", "restate")
_DENIAL = re.compile(r"\b(?:not|never|no|cannot)\b|n['’]t\b", re.I)


def sift(entries: Sequence[Amendment]) -> tuple[dict[str, Amendment], list[tuple[str, str]]]:
    """Of a case's amendments, given weakest first, those that must stay unmerged; and the rival pairs."""
    held_back: dict[str, Amendment] = {}
    rivals: list[tuple[str, str]] = []
    standing: list[Amendment] = []
    for entry in reversed(entries):
        recent = standing[-_COMPARED:]
        others = [other for other in recent if other.source.document != entry.source.document]
        if twin := next((other for other in recent if same_amendment(other, entry)), None):
            reason = f"It says the same as an entry in {twin.source.document}."
            held_back[entry.id] = unmerged(entry, "duplicate", reason)
        elif rival := next((other for other in others if _clash(other, entry)), None):
            reason = f"It conflicts with an entry in {rival.source.document}, which goes before it."
            held_back[entry.id] = replace(unmerged(entry, "overruled", reason), in_play=False)
            rivals.append((rival.id, entry.id))
        else:
            standing.append(entry)
    return held_back, rivals


def _clash(stronger: Amendment, weaker: Amendment) -> bool:
    placed = [[edit for edit in entry.edits if edit.action in _PLACED] for entry in (stronger, weaker)]
    if any(_same_place(first, second) for first in placed[0] for second in placed[1]):
        return True
    if any(placed):
        return False  # such an edit names its own place, and may build on the other's words
    if "clarification" not in (stronger.kind, weaker.kind) and _two_versions(stronger, weaker):
        return True
    ours, theirs = _sentences(stronger), _sentences(weaker)
    return any(_contradict(first, second) for first in ours - theirs for second in theirs - ours)


def _two_versions(first: Amendment, second: Amendment) -> bool:
    """Whether two new rules are on one matter, and are more than a rewording of each other."""
    ours, theirs = topic(first.text), topic(second.text)
    if first.scope and second.scope and topic(first.scope) != topic(second.scope):
        return overlap(ours, theirs) >= _SAME_MATTER_OTHER_EDITION and len(ours ^ theirs) > 2
    return overlap(ours, theirs) >= _SAME_MATTER and min(len(ours - theirs), len(theirs - ours)) > 2


def _same_place(first: Edit, second: Edit) -> bool:
    """Whether two edits put different words in one place."""
    if words_of(first.new) == words_of(second.new):
        return False
    if first.action == second.action == "rewrite":
        return True
    if "replace" not in (first.action, second.action):
        return overlap(topic(first.new), topic(second.new)) >= _SAME_MATTER
    if "restate" in (first.action, second.action):
        return False
    if first.action != second.action:
        # A rewritten case leaves the other's edit nothing to change, unless it kept those words.
        rewrite, edit = (first, second) if first.action == "rewrite" else (second, first)
        return not any(words and words in rewrite.new for words in (edit.old, edit.new))
    if first.within and second.within and first.within != second.within:
        return False
    return words_of(first.old) == words_of(second.old) and bool(first.old or first.within == second.within)


def _sentences(entry: Amendment) -> set[str]:
    return set(sentences(entry.text)[:_COMPARED])


def _contradict(first: str, second: str) -> bool:
    """Whether two sentences are about one thing, and differ in a figure or in a "not"."""
    ours, theirs = topic(first), topic(second)
    if len(ours & theirs) < max(2, _SAME_SENTENCE * len(ours | theirs)):
        return False
    if ours - theirs and theirs - ours and _names(first) - _names(second) and _names(second) - _names(first):
        return False  # the same is said of two different units or places
    if figures(first) - figures(second) and figures(second) - figures(first):
        return True
    return ours == theirs and bool(_DENIAL.search(first)) != bool(_DENIAL.search(second))


def _names(sentence: str) -> frozenset[str]:
    return topic(" ".join(word for word in sentence.split() if word[0].isupper()))
