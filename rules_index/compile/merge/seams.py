"""The spaces, stops and capitals where words are taken out or put in."""

import re

from msgspec import Struct

from rules_index.compile.merge.draft import Span

_CLOSERS = ".,;:!?)]"
_SENTENCE_OVER = re.compile(r"(?:^|\n|[.!?:][\"”)\]]? )$")


class Change(Struct, frozen=True):
    span: Span
    new: str
    in_title: bool = False


def removal(text: str, span: Span) -> Change:
    start, end = span
    if start and text[start - 1] + text[end : end + 1] in ("()", "[]"):
        return removal(text, (start - 1, end + 1))
    before, after = text[max(0, start - 3) : start], text[end : end + 2]
    opens = bool(_SENTENCE_OVER.search(before))
    if before[-1:] in ("", "\n") and after[:1] in ("", "\n"):
        return Change((start, end + 1) if after else (max(0, start - 1), end), "")
    if after[:1] == "," and (opens or before.endswith(", ")):
        end += 1
        after = text[end : end + 2]
    if after[:1] == " " and before[-1:] in ("", "\n", " ", "(", "["):
        if opens and text[start].isupper() and after[1:].islower():
            return Change((start, end + 2), after[1].upper())
        return Change((start, end + 1), "")
    if before.endswith(" ") and (not after or after[0] in _CLOSERS + "\n"):
        return Change((start - 1 - (before.endswith(", ") and after[:1] in (".", ";")), end), "")
    return Change(span, "")


def substitution(text: str, span: Span, old: str, new: str) -> Change:
    """Only what differs is changed, so that the redline shows the correction and not its surroundings."""
    start, end = span
    printed = text[start:end]
    # American punctuation puts the instruction's own full stop inside the quotation marks.
    if (
        new[-1:] == "."
        and len(new) > 1
        and old[-1:] not in ".!?:;,"
        and text[end : end + 1] not in ("", "\n")
    ):
        new = new[:-1]
    if old[:1].islower() and printed[:1].isupper() and _SENTENCE_OVER.search(text[max(0, start - 3) : start]):
        new = new[:1].upper() + new[1:]
    # The new words may repeat one that already stands beside the old.
    first, last = new.partition(" ")[0] + " ", " " + new.rpartition(" ")[2]
    if (
        " " in new
        and not printed.startswith(first)
        and f" {text[max(0, start - 40) : start]}".endswith(f" {first}")
    ):
        start -= len(first)
    if " " in new and not printed.endswith(last) and re.match(rf"{re.escape(last)}\b", text[end : end + 40]):
        end += len(last)
    if new[:1] in _CLOSERS and text[start - 1 : start] == " " and new[1:2] in ("", " "):
        start -= 1
    elif new[:1].isalnum() and printed[:1] in _CLOSERS:
        new = " " + new
    return Change((start, end), new)


def insertion(text: str, at: int, new: str, after: bool) -> Change:
    if new.startswith("\n"):
        return Change((at, at), new if after else new[1:] + "\n")
    if not after:
        return Change((at, at), new + " ")
    following = text[at : at + 2]
    if (
        new[-1:] in ".,"
        and not new[:1].isupper()
        and (following[:1] in tuple(_CLOSERS) or (new[-1] == "." and following[1:].islower()))
    ):
        new = new[:-1]
    return Change((at, at), new if new[:1] in _CLOSERS else " " + new)


def narrowed(text: str, change: Change) -> Change:
    """Leaves out the whole words that the old and the new text open and close with."""
    (start, end), new = change.span, change.new
    old_words, new_words = (re.findall(r"\S+|\s", words) for words in (text[start:end], new))
    if "\n" in old_words or "\n" in new_words:
        return change
    most = min(len(old_words), len(new_words))
    lead = next((at for at in range(most) if old_words[at] != new_words[at]), most)
    trail = next((at for at in range(most - lead) if old_words[-1 - at] != new_words[-1 - at]), most - lead)
    ahead, behind = len("".join(old_words[:lead])), len("".join(old_words[len(old_words) - trail :]))
    return Change((start + ahead, end - behind), new[ahead : len(new) - behind], change.in_title)
