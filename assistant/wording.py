"""The words used everywhere for sources, badges, counts and failures."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules_index.errors import UmpireError
from rules_index.model.rulebook import Rulebook
from rules_index.model.ruling import Ruling
from rules_index.model.source import Kind, Source
from rules_index.notices import Advice, Notice

if TYPE_CHECKING:
    from rules_index.library.numbering import Numbering

NOT_IN_PLAY = "not in play"

_BADGES: dict[Kind, str] = {
    "errata": "erratum",
    "qa": "ruling",
    "variant": "variant",
    "optional": "optional",
    "house": "house rule",
    "aid": "player aid",
}
_ESCAPES = re.compile(r"\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b]{0,2048}(?:\x07|\x1b\\))")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Text from a document, a file name or the player, without anything that a terminal would obey."""
    return _CONTROLS.sub("", _ESCAPES.sub("", text))


def badges(source: Source, in_play: bool = True) -> list[str]:
    found = [_BADGES.get(source.kind), "digest" if source.digest else None, None if in_play else NOT_IN_PLAY]
    return [badge for badge in found if badge]


def place(source: Source) -> str:
    """The document, its date and the page: "errata.pdf (1977-03), p. 2"."""
    dated = f"{source.document} ({source.date})" if source.date else source.document
    return f"{dated}, p. {source.page}" if source.page else dated


def label(case: str | None, heading: str) -> str:
    return " ".join(filter(None, (case, heading)))


def citation(case: str | None, heading: str, source: Source) -> str:
    return " · ".join(filter(None, (label(case, heading), place(source))))


def forum_quote(game: str, quote: str, case: str | None, heading: str, source: Source) -> str:
    """A citation to paste into a post. A digest's sentence is never dressed as the publisher's."""
    where = f"{game}, {citation(case, heading, source)}"
    return f"{quote} (paraphrased; {where})" if source.digest else f"“{quote}” ({where})"


def digest_notice(rulebook: Rulebook, sources: list[Source]) -> str | None:
    """What a screen that shows any of these sources must say about digests."""
    shown = {source.document for source in sources if source.digest}
    of = dict.fromkeys(each.digest_of for each in rulebook.layers if each.id in shown and each.digest_of)
    return f"A digest of {' and '.join(of)}, in Umpire's words and not the publisher's." if of else None


def with_advice(words: str, advice: Mapping[Advice, str]) -> str:
    """The words and, if they are a notice with advice, a front end's wording of that."""
    if isinstance(words, Notice) and words.advice and words.advice in advice:
        return f"{words} {advice[words.advice].format(subject=words.subject)}"
    return str(words)


def failure(error: Exception) -> Notice:
    """What to tell the player of any error, foreseen or not."""
    if isinstance(error, UmpireError):
        return error.notice
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return Notice("internal", f"That did not work ({cause}). If it happens again, run `umpire doctor`.")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def numbering(found: "Numbering") -> str:
    numbers = found.cases
    span = f", from {numbers[0]} to {numbers[-1]}" if numbers else ""
    by = f", by your example {found.example}" if found.example else ""
    return f"{found.document} has {count(len(numbers), 'numbered case')}{span}{by}."


def reversal(rulebook: Rulebook, ruling: Ruling) -> str:
    """Such as "reversed by faq.txt (2009-06-09)"; empty for a ruling that was not."""
    later = (each for each in rulebook.rulings if each.id == ruling.reversed_by) if ruling.reversed_by else ()
    return next((f"reversed by {place(each.source)}" for each in later), "")
