"""Telling a title from a sentence by how it looks."""

import re

from rules_index.model.blocks import Block
from rules_index.read.unwrap import closed

LONGEST_TITLE = 100
_SMALL_WORD = re.compile(
    r"a|an|the|and|or|nor|but|of|in|on|to|at|by|for|from|with|without|into|onto|as|per|vs?|versus|via|up|off"
    r"|out|over|under|after|before|during|through|between|against|is|are|be|if|not|de|la|von|du|only|etc"
)
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_][\w'’-]*")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_VERB = re.compile(r"\b(?:may|must|can|cannot|can't|is|are|has|have|do|does|will|shall|should|see)\b", re.I)
_MODAL = re.compile(r" (?:may|must|can|cannot|shall) ")
_DANGLING = re.compile(
    r"""(?:\b(?:see|cases?|rules?|sections?|and|or|of|in|to|per|under|also|the|a|an|by|with|from|for|than)
        |[,(&]|\w-)$""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDS_TITLES_TOO = re.compile(r"A|(?i:rules?|cases|sections)")


def is_title(text: str, strict: bool = False) -> bool:
    """Whether it is short, in capitals or Title Case, and not punctuated as a sentence."""
    if len(text) > LONGEST_TITLE or text.endswith((",", ";", ":")) or ends_sentence(text):
        return False
    words = _WORD.findall(_ASIDE.sub("", text))
    if not words or len(words) > 12 or (words[0][0].islower() and not text[0].isdigit()):
        return False
    lower = sum(word[0].islower() and not _SMALL_WORD.fullmatch(word) for word in words)
    if _MODAL.search(text):
        return False
    return lower <= (0 if strict else (len(words) - 1) // 4)


def is_phrase(text: str) -> bool:
    """Whether it could be a title in sentence case: a few words with no verb of a rule among them."""
    if len(text) > 60 or not text[:1].isupper() or text.endswith((",", ";", ":")) or ends_sentence(text):
        return False
    return len(text.split()) <= 6 and not _VERB.search(text) and not dangles(text)


def ends_sentence(text: str) -> bool:
    """A stop that stands apart from the last word is a speck on a scan."""
    return text.rstrip("\"'”’)]").endswith(".") and not text.endswith((" .", "etc.", "U.S."))


def dangles(text: str) -> bool:
    """Whether the last word calls for another: "see", "and", "of the"."""
    found = _DANGLING.search(text, max(0, len(text) - 12))
    if found and _ENDS_TITLES_TOO.fullmatch(found[0]):
        return len(text) > 60 or not (is_title(text) or text.count(" ") < 2)
    return found is not None


def is_prose(block: Block) -> bool:
    """Whether the block says something, as a title, a label or a line of a contents page does not."""
    text = block.text
    if block.form in ("heading", "table") or "...." in text or ". . ." in text:
        return block.form == "table"
    if len(text) > LONGEST_TITLE or sum(word.islower() for word in text.split()) > 7:
        return True
    return closed(text) and text.count(" ") > 2 and not _is_run_in(text)


def _is_run_in(text: str) -> bool:
    return is_title(text[:-1]) and not text.startswith("See ")


def is_emphasised(block: Block) -> bool:
    return block.form == "heading" or block.bold > 0 or block.size > 1.1
