"""Where an edit goes in a case's text, or why that is not certain."""

import re
from collections.abc import Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz

from rules_index.compile.merge.aligning import aligned, is_dotted, shared_share
from rules_index.compile.merge.draft import Draft, Span
from rules_index.compile.merge.finding import find_alike, find_words, trimmed
from rules_index.compile.merge.places import locate, marker_end
from rules_index.compile.merge.refusals import NO_PLACE, AlreadyError, UncertainError, brief
from rules_index.compile.merge.safety import check_result
from rules_index.compile.merge.seams import Change, insertion, removal, substitution
from rules_index.compile.merge.versions import is_printed_already
from rules_index.model.amendment import Edit
from rules_index.parse.errata_words import ELLIPSIS, whole_sentences
from rules_index.parse.sentences import split_sentences

_CALLS_FOR_MORE = re.compile(r"\b(?:the|an?|of|and|or|when|if|unless|than|that) $")
_MOST_PLACES = 40
_FEWEST_WORDS = 3
_ALIKE, _CLEARLY = 62, 12
"""How like a passage its new wording must be, and by how much more than any other, out of 100."""


def place(draft: Draft, edit: Edit, own: Sequence[Span] = ()) -> list[Change]:
    """The changes that carry out an edit. `own` are words that the same entry has just put in."""
    changes = _changes(draft, edit, own)
    check_result(draft.text, [change for change in changes if not change.in_title], edit)
    return changes


def _changes(draft: Draft, edit: Edit, own: Sequence[Span]) -> list[Change]:
    if edit.proviso:
        raise UncertainError(f"it may not hold in your game (“{brief(edit.proviso)}”)", "limited")
    if edit.action in ("vague", "supply"):
        raise UncertainError(NO_PLACE)
    if edit.old:
        return _by_words(draft, edit, own)
    if edit.within and edit.within[0].unit == "title" and edit.action == "replace" and edit.new:
        return [Change((0, len(draft.title)), edit.new.rstrip("."), in_title=True)]
    if edit.action in ("rewrite", "restate"):
        edit = replace(edit, new=_untitled(edit.new, draft.title))
        whole = edit.action == "rewrite" and not is_dotted(edit.new)
        return [Change((0, len(draft.text)), edit.new) if whole else _restatement(draft, edit)]
    if edit.action != "replace" and len(edit.new.split()) > 3 and find_words(edit.new, draft.text):
        raise AlreadyError
    if edit.action == "append":
        if is_printed_already(edit.new, draft.text):
            raise AlreadyError
        return [_at_the_end(draft, edit.new)]
    spans = _located(draft, edit)
    return [_beside(draft, spans, edit) if edit.action == "insert" else _in_place_of(draft, spans, edit)]


def _located(draft: Draft, edit: Edit) -> list[Span]:
    if spans := locate(draft, edit.within):
        return spans
    raise UncertainError(f"the {edit.within[-1].unit} that it names was not found")


def _by_words(draft: Draft, edit: Edit, own: Sequence[Span]) -> list[Change]:
    old, new = trimmed(edit.old), trimmed(edit.new) if edit.old != trimmed(edit.old) else edit.new
    titled = bool(edit.within) and edit.within[0].unit == "title"
    areas = [] if titled else _located(draft, edit)
    attempts = [(old, new)]
    if len(old) > 1 and old[-1] in ".,":
        attempts.append((old[:-1], new.rstrip(".,") if edit.action == "replace" else new))
    for any_case in (False, True) if len(old) > 3 else (False,):
        for words, becomes in attempts:
            found = [span for span in find_words(words, draft.text, any_case) if _inside(span, areas)]
            if found:
                spans = _meant(
                    draft.text, [span for span in found if not _inside(span, own)] or found, edit, becomes
                )
                return [_change(draft.text, span, words, becomes, edit) for span in spans]
            in_title = find_words(words, draft.title, any_case) if titled or not edit.within else []
            if len(in_title) == 1 and edit.action == "replace" and becomes and (titled or words[0].isupper()):
                return [Change(in_title[0], becomes.rstrip("."), in_title=True)]
    if edit.action == "replace" and (len(new) > 3 or "." in new) and find_words(new.rstrip("."), draft.text):
        raise AlreadyError
    if edit.within and find_words(old, draft.text):
        raise UncertainError(f"“{brief(old)}” is not in the {edit.within[-1].unit} that it names")
    raise UncertainError(f"“{brief(old)}” is not in the case", missing=old)


def _meant(text: str, found: list[Span], edit: Edit, new: str) -> list[Span]:
    """The occurrences that the edit means, if it means all that are left when its hints are followed."""
    if edit.after:
        ends = {end for _, end in find_words(edit.after, text, any_case=True)}
        found = [span for span in found if ends & set(range(span[0] - 2, span[0] + 1))]
    if edit.before:
        starts = {start for start, _ in find_words(edit.before.rstrip(".,"), text, any_case=True)}
        found = [span for span in found if starts & set(range(span[1], span[1] + 3))]
    if not found:
        raise UncertainError(f"“{brief(edit.old)}” is not beside the words that it names")
    if edit.action == "insert":
        done = find_alike(f"{edit.old} {new}" if edit.side == "after" else f"{new} {edit.old}", text)
    else:
        done = find_alike(new, text) if len(new) > len(edit.old) else []
    found = [span for span in found if not _inside(span, done)]
    if not found:
        raise AlreadyError
    if edit.times not in (None, len(found)) or len(found) > _MOST_PLACES:
        count = {1: "only once", 2: "twice"}.get(len(found), f"{len(found)} times")
        raise UncertainError(f"“{brief(edit.old)}” occurs {count}")
    return found


def _change(text: str, span: Span, old: str, new: str, edit: Edit) -> Change:
    if edit.action == "insert":
        after = edit.side == "after"
        stop = after and whole_sentences(new) and text[span[1] : span[1] + 1] == "."
        return insertion(text, span[1] + stop if after else span[0], new, after)
    if len(ends := ELLIPSIS.split(old)) == len(new_ends := ELLIPSIS.split(new)) == 2:
        passage = text[slice(*span)]
        opening, closing = (find_words(end, passage, any_case=True) for end in ends)
        return Change(span, passage[opening[0][1] : closing[-1][0]].join(new_ends))
    if is_dotted(new) and (change := aligned(text, span, replace(edit, new=new))):
        return change
    if new:
        return substitution(text, span, old, new)
    if text[span[1] : span[1] + 1] == "." and _CALLS_FOR_MORE.search(text, max(0, span[0] - 12), span[0]):
        raise UncertainError("it would leave a sentence unfinished")
    return removal(text, span)


def _at_the_end(draft: Draft, new: str) -> Change:
    """After the last of the rule itself: an addition must not read as part of an example."""
    rules = [span for span, owner in draft.lines() if owner.role not in ("example", "commentary")]
    at = rules[-1][1] if rules else len(draft.text)
    return Change((at, at), "\n" + new.lstrip() if draft.text else new.lstrip())


def _beside(draft: Draft, spans: Sequence[Span], edit: Edit) -> Change:
    after = edit.side == "after"
    points = {span[1] if after else span[0] for span in spans}
    if len(points) > 1:
        raise UncertainError(_counted_differently(edit))
    at, new = points.pop(), edit.new
    if new.startswith("\n") and draft.text[at : at + 1] not in ("", "\n") and after:
        new = new[1:]
    if not new.startswith("\n") and not whole_sentences(new):
        # Part of a sentence goes inside its stop.
        if not after or draft.text[at - 1 : at] != ".":
            raise UncertainError(NO_PLACE)
        at -= 1
    return insertion(
        draft.text, at if after or new.startswith("\n") else marker_end(draft.text, at), new, after
    )


def _in_place_of(draft: Draft, spans: Sequence[Span], edit: Edit) -> Change:
    text, new = draft.text, edit.new
    if new and edit.within[-1].unit == "sentence" and len(spans) == 1 and edit.within[-1].count == 1:
        likest = _likest(text, split_sentences(text), new)
        if likest and likest != spans[0] and _likeness(text, spans[0], new) < _ALIKE - _CLEARLY:
            raise UncertainError("its new words resemble another sentence than the one it names")
    if (
        new
        and edit.within[-1].unit != "table"
        and _is_fragment(new)
        and not _is_whole_item(text, spans, edit)
    ):
        return _fragment(text, spans, edit)
    span = spans[0] if len(spans) == 1 else _likest(text, spans, new)
    if not span:
        raise UncertainError(_counted_differently(edit))
    if not new:
        words = (
            marker_end(text, span[0])
            if edit.within[-1].unit == "sentence" and text[span[1] : span[1] + 1] == " "
            else span[0]
        )
        return removal(text, (words, span[1]))
    if edit.within[-1].unit == "table" and " | " not in new:
        raise UncertainError(NO_PLACE)
    return _reworded(text, span, edit)


def _restatement(draft: Draft, edit: Edit) -> Change:
    """The new words are the whole case, or the one passage that they closely resemble."""
    text, new = draft.text, edit.new
    whole, sentences = (0, len(text)), split_sentences(text)
    if _is_fragment(new):
        return _fragment(text, [whole], edit)
    count = len(split_sentences(new))
    runs = [(first[0], last[1]) for first, last in zip(sentences, sentences[count - 1 :], strict=False)]
    likest = _likest(text, runs, new)
    if likest and _likeness(text, likest, new) >= _likeness(text, whole, new):
        return _reworded(text, likest, edit)
    if whole_sentences(new) and (count >= len(sentences) or 4 * len(new) >= 3 * len(text)):
        return aligned(text, whole, edit) or Change(whole, new)
    raise UncertainError("it does not say which part of the case it rewords")


def _is_fragment(new: str) -> bool:
    return is_dotted(new) or new[:1].islower() or (len(new.split()) < 4 and new[-1:] not in ".!?")


def _is_whole_item(text: str, spans: Sequence[Span], edit: Edit) -> bool:
    """A list's item need be no sentence: "+1 in Fog"."""
    if edit.within[-1].unit not in ("bullet", "item") or len(spans) > 1 or edit.new != trimmed(edit.new):
        return False
    words = text[marker_end(text, spans[0][0]) : spans[0][1]].split()
    return len(words) <= len(edit.new.split()) and _likeness(text, spans[0], edit.new) >= _ALIKE


def _fragment(text: str, areas: Sequence[Span], edit: Edit) -> Change:
    """Part of a passage given anew belongs to the one passage that has most of its words."""
    sentences = [span for span in split_sentences(text) if _inside(span, areas)]
    count = min(len(split_sentences(ELLIPSIS.sub(" ", edit.new))), len(sentences))
    runs = [(first[0], last[1]) for first, last in zip(sentences, sentences[count - 1 :], strict=False)]
    ranked = sorted(((100 * shared_share(text[slice(*span)], edit.new), span) for span in runs), reverse=True)
    alone = len(ranked) == 1 or (ranked and ranked[0][0] >= ranked[1][0] + _CLEARLY)
    if len(edit.new.split()) < _FEWEST_WORDS or not alone:
        raise UncertainError(NO_PLACE)
    return aligned(text, ranked[0][1], edit, part=True) or Change(ranked[0][1], edit.new)


def _reworded(text: str, span: Span, edit: Edit) -> Change:
    (start, end), new = span, edit.new
    start = start if marker_end(new, 0) else min(marker_end(text, start), end)
    if edit.restates and (change := aligned(text, (start, end), edit)):
        return change
    if text[end - 1 : end] == "." and new[-1].isalnum():
        new += "."
    if new in (text[start:end], text[slice(*span)]):
        raise AlreadyError
    return Change((start, end), new)


def _likest(text: str, spans: Sequence[Span], new: str) -> Span | None:
    ranked = sorted(((_likeness(text, span, new), span) for span in spans), reverse=True)
    rivals = [score for score, _ in ranked[1:2]]
    if ranked and ranked[0][0] >= max(_ALIKE, *(score + _CLEARLY for score in rivals), 0):
        return ranked[0][1]
    return None


def _likeness(text: str, span: Span, new: str) -> float:
    passage, wording = (re.findall(r"\w+", words[:2000].casefold()) for words in (text[slice(*span)], new))
    return fuzz.ratio(passage, wording)


def _untitled(new: str, title: str) -> str:
    """New wording without the case's title, where it repeats that."""
    lead = re.match(rf"{re.escape(title)}(?:[.:] |\n)", new, re.IGNORECASE) if title else None
    return new[lead.end() :] if lead else new


def _inside(span: Span, areas: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in areas)


def _counted_differently(edit: Edit) -> str:
    return f"more than one {edit.within[-1].unit} may be meant"
