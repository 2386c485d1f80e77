"""The words that every front end uses for sources, badges and statuses, so that they all say the same."""

import re

from assistant.answer.results import AmendmentView, Answer, CaseView, NoteView, Verdict
from rules_index.model.rulebook import Rulebook
from rules_index.model.source import Kind, Source

NOT_IN_PLAY = "not in play"

_BADGES: dict[Kind, str] = {
    "errata": "erratum",
    "qa": "ruling",
    "variant": "variant",
    "optional": "optional",
    "house": "house rule",
    "aid": "player aid",
}
_STATUS = {
    "answered": "Answer",
    "unsure": "Not sure. These are the closest, and they may not answer it",
    "not_found": "The documents do not say",
}
_VERDICTS = {"no_conflict": "No conflict", "prevails": "Settled", "unresolved": "Not settled"}
_BASES = {
    "ruling": "by a ruling",
    "exception": "by an exception stated in the text",
    "precedence": "by precedence",
    "specific": "by convention only",
    "none": "by the documents",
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


def status(answer: Answer) -> str:
    return answer.listing or _STATUS[answer.status]


def verdict(found: Verdict) -> str:
    return f"{_VERDICTS[found.verdict]} {_BASES[found.basis]}"


def amendment(found: AmendmentView) -> str:
    """An amendment's heading: "Correction, merged", "Addition to Terrain Chart, not merged"."""
    aim = f" to {found.subject}" if found.subject and not found.case else ""
    state = "partly merged" if found.partly else "merged" if found.applied else "not merged"
    return f"{found.kind.capitalize()}{aim}, {state}" if found.case else f"{found.kind.capitalize()}{aim}"


def note(found: NoteView) -> str:
    kind = {"house": "House rule", "note": "Note", "bookmark": "Bookmark"}[found.kind]
    states = [
        f"{found.winner} prevails" if found.winner else "",
        "its case is no longer in the documents" if found.lost else "",
        "" if found.in_play else NOT_IN_PLAY,
    ]
    return ", ".join(filter(None, (f"{kind} of {found.created}", *states)))


def missing_text(case: CaseView) -> str | None:
    """What to say of a case whose printed text the player does not have."""
    if case.printed is not None:
        return None
    known = case.text or case.amendments or case.rulings or case.quotations
    rest = "This is what the other documents say of it." if known else "It is known only by being cited."
    return f"The printed text of {case.case or case.title} is not in your library. {rest}"


def inferred(case: CaseView) -> str | None:
    """What to say of a number that Umpire has repaired."""
    if case.misprint is None:
        return None
    printed = f"has “{case.misprint}”" if case.misprint else "gives none"
    return f"The number {case.case} is inferred: the file {printed}."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
