"""A passage reworded by an erratum that may quote it loosely, with dots and with words left out."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from rules_index.compile.merge.draft import Span
from rules_index.compile.merge.refusals import NO_PLACE, AlreadyError, UncertainError, brief
from rules_index.compile.merge.safety import CLAUSE, is_weighty
from rules_index.compile.merge.seams import Change
from rules_index.compile.words import NEGATION, words_of
from rules_index.model.amendment import Edit
from rules_index.parse.errata_words import ELLIPSIS

# "two", "+2", "4.3", "reeve's".
_WORD = re.compile(r"(?:(?<![\w)])[-+−–])?[^\W_]+(?:[.'’/-][^\W_]+)*")
_SHARED = 0.5
"""The share of its words that new wording has in common with the passage that it quotes."""
_SPARE = 2
"""How many more words than it brings a quotation may replace at its end: "a town" for "any friendly city"."""


class _Difference(Struct, frozen=True):
    """A run of words in which the passage and the new wording differ, as ranges of their words."""

    old: range
    new: range
    elided: bool
    """Whether the new wording has dots here."""


def is_dotted(new: str) -> bool:
    return bool(ELLIPSIS.search(new))


def shared_share(passage: str, new: str) -> float:
    """The share of the new wording's words that stand in the passage, in their order."""
    ours, theirs = (_keys(list(_WORD.finditer(text))) for text in (passage, new))
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / max(len(theirs), 1)


def aligned(text: str, span: Span, edit: Edit, part: bool = False, checked: bool = True) -> Change | None:
    """The passage with the changes that the edit means, and the rest kept.

    With `part`, the new words are only part of the passage. None where they are to stand just as given.
    Unless `checked`, words that it drops are dropped whatever they say, for the player to judge.
    """
    passage, new = text[slice(*span)], edit.new
    ours, theirs = list(_WORD.finditer(passage)), list(_WORD.finditer(new))
    loose = part or is_dotted(new)
    if shared_share(passage, new) < _SHARED:
        if loose:
            raise UncertainError(NO_PLACE)
        return None
    differences = list(_differences(ours, theirs, new))
    changed = [each for each in differences if each.new]
    pinpointed = bool(changed) and all(
        _is_stressed(theirs[at][0], passage, edit) for d in changed for at in d.new
    )
    wanted = []
    for each in differences:
        words = passage[ours[each.old[0]].start() : ours[each.old[-1]].end()] if each.old else ""
        at_an_end = 0 in each.old or len(ours) - 1 in each.old
        if each.new and checked and not loose and len(each.old) - len(each.new) >= CLAUSE:
            raise _would_lose(words)
        if each.new:
            wanted.append(_at_an_end(each) if loose and at_an_end else _inside(each, len(theirs)))
        elif set(words_of(words)) <= set(words_of(" ".join(edit.explained))):
            wanted.append(each)
        elif each.elided or (loose and at_an_end) or (pinpointed and not NEGATION.search(words)):
            continue
        elif checked and (len(differences) > 1 or loose) and is_weighty(words):
            raise _would_lose(words)
        else:
            wanted.append(each)
    if not loose and len(wanted) == len(differences):
        return None
    if not wanted:
        raise AlreadyError
    for each in reversed(wanted):
        passage = _carried_out(passage, ours, new, theirs, each)
    return Change(span, passage)


def _would_lose(words: str) -> UncertainError:
    return UncertainError(f"“{brief(words)}” would be lost, and it does not say to take that out", "unsafe")


def _keys(words: Sequence[re.Match[str]]) -> list[str]:
    return [word[0].casefold().translate(str.maketrans("’−–", "'--")) for word in words]


def _differences(
    ours: Sequence[re.Match[str]], theirs: Sequence[re.Match[str]], new: str
) -> Iterator[_Difference]:
    opcodes = SequenceMatcher(None, _keys(ours), _keys(theirs), autojunk=False).get_opcodes()
    for tag, old_start, old_end, new_start, new_end in opcodes:
        if tag != "equal":
            around = _between(theirs, range(new_start, new_end), new)
            yield _Difference(
                range(old_start, old_end), range(new_start, new_end), is_dotted(new[slice(*around)])
            )


def _between(words: Sequence[re.Match[str]], run: range, text: str) -> Span:
    """A run of words with the spaces and marks on either side, up to its neighbours."""
    return words[run.start - 1].end() if run.start else 0, words[run.stop].start() if run.stop < len(
        words
    ) else len(text)


def _inside(difference: _Difference, count: int) -> _Difference:
    if difference.elided and difference.new.start and difference.new.stop < count:
        raise UncertainError("its dots leave open which words are replaced")
    return difference


def _at_an_end(difference: _Difference) -> _Difference:
    """Where a loose quotation opens or closes with new words, they must plainly stand for the old ones."""
    if len(difference.old) - len(difference.new) > (0 if difference.elided else _SPARE):
        raise UncertainError(NO_PLACE)
    return difference


def _is_stressed(word: str, passage: str, edit: Edit) -> bool:
    """Whether the entry points this word out as its change, by capitals or in its explanation."""
    capitals = word.isupper() and len(word) > 1 and word not in passage and not edit.new.isupper()
    return capitals or set(words_of(word)) <= set(words_of(" ".join(edit.explained)))


def _carried_out(
    passage: str, ours: Sequence[re.Match[str]], new: str, theirs: Sequence[re.Match[str]], each: _Difference
) -> str:
    """Between two words that both have, the new wording's marks count; at its ends, the passage's."""
    start, end = _between(ours, each.old, passage)
    first, last = _between(theirs, each.new, new)
    words = new[first:last]
    if each.new and not each.new.start:
        start = ours[each.old.start].start()
        words = ELLIPSIS.sub("", new[: theirs[0].start()]).lstrip() + new[theirs[0].start() : last]
    if each.new and each.new.stop == len(theirs):
        end = ours[each.old.stop - 1].end()
        words = ELLIPSIS.sub("", words).rstrip(". ")
    return passage[:start] + ELLIPSIS.sub(" ", words) + passage[end:]
