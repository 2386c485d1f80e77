"""Answers that are looked up rather than searched for: a case, a list of changes, a verdict."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from assistant import wording
from assistant.answer.lookup import exact_case, heading
from assistant.answer.related import house_rules
from assistant.answer.results import Answer, Passage, Verdict
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.ruling import Ruling
from rules_index.model.source import Source
from rules_index.notices import Notice
from rules_index.parse.sentences import split_sentences
from rules_index.search.lines import QUOTE_WORDS
from rules_index.search.windows import EXCERPT_WORDS

_ALL = re.compile(
    r"(?:(?:show|list|give)(?: me)? |what are |are there |is there )?(?:all |any )?(?:of )?(?:the )?"
    r"(?P<what>errata|erratum|amendments|changes|corrections|rulings|q ?& ?a|faqs?)"
    r"(?: (?:on|for|to|in|about|of) (?P<case>.+))?"
)
_CHANGED = re.compile(
    r"(?:what(?:'?s| has| was| is)?(?: been)? (?:changed|amended|corrected|new)"
    r"(?: (?:in|with|about|to|for) (.+))?"
    r"|(?:has|was|did|how has|how did) (.+?)(?: been)? (?:changed?|amended|corrected))"
)
_RECITE = re.compile(r"(?:what does|what's in|what is|show(?: me)?|read(?: me)?|open) (.+?)(?: say)?")


def of_case(rulebook: Rulebook, case: Case, question: str) -> Answer:
    """A case as it stands, or what is known of it."""
    own = [_passage(rulebook, case, case.text, case.source, case.in_play)] if case.text else []
    beside = [of_amendment(rulebook, each) for each in case.unmerged]
    quoted = [_passage(rulebook, case, each.text, each.source) for each in case.quotations if not own]
    below = [
        _passage(rulebook, c, c.text, c.source, c.in_play)
        for c in rulebook.children(case)
        if c.text and not own
    ]
    text_and_errata = (*beside, *own) if case.superseded else (*own, *quoted, *beside)
    passages = (*text_and_errata, *(of_ruling(rulebook, each) for each in case.rulings), *below)
    notices = []
    if case.printed is None and not case.added:
        notices.append(Notice("text-missing", f"The printed text of {case.label} is not in your library."))
    if own and own[0].text != case.text:
        notices.append(Notice("cut-short", "This is only its opening.", "show-case", case.id))
    answer = _listing(question, case.label, passages, notices)
    return replace(answer, related=tuple(house_rules(rulebook, case)))


def recited(rulebook: Rulebook, line: str) -> Case | None:
    """The case of "what does 6.37 say?"."""
    found = _RECITE.fullmatch(line)
    return exact_case(rulebook, found[1]) if found and re.search(r"\d\W*\w?\W*$", found[1]) else None


def changes(rulebook: Rulebook, line: str, question: str) -> Answer | None:
    """ "What changed in 15.11?", "all errata", "rulings on 9.1"; None for any other line."""
    asked, changed = _ALL.fullmatch(line), _CHANGED.fullmatch(line)
    if not asked and not changed:
        return None
    named = asked["case"] if asked else changed and (changed[1] or changed[2])
    case = exact_case(rulebook, named) if named else None
    if named and not case:
        return None
    family = [case, *rulebook.descendants(case)] if case else []
    place = f" on {case.label}" if case else ""
    if asked and asked["what"].startswith(("r", "q", "f")):
        rulings = {r.id: r for each in family for r in each.rulings}.values() if case else rulebook.rulings
        noun, passages = "ruling", [of_ruling(rulebook, ruling) for ruling in rulings]
    else:
        amendments = [a for each in family for a in each.amendments] if case else rulebook.amendments
        noun, passages = "amendment", [of_amendment(rulebook, amendment) for amendment in amendments]
    among = ", among the documents in play" * any(not (x.in_play or x.document) for x in rulebook.layers)
    none = [Notice("none-held", f"Your library holds no {noun}{place}{among}.")] * (not passages)
    return _listing(question, wording.count(len(passages), noun) + place, passages, none)


def of_verdict(rulebook: Rulebook, verdict: Verdict, question: str) -> Answer:
    """The evidence, and then the two sides."""
    passages = [
        *(
            _passage(
                rulebook,
                exact_case(rulebook, each.case or ""),
                each.quote,
                each.source,
                question=each.question,
            )
            for each in verdict.evidence
        ),
        *(
            _passage(rulebook, rulebook.by_id.get(side.id), side.text, side.source, side.in_play, side.title)
            for side in verdict.sides
            if side.text
        ),
    ]
    stated = verdict.verdict != "unresolved" and verdict.basis != "specific" and bool(passages)
    return Answer(question, "answered" if stated else "unsure", "keywords", tuple(passages), verdict=verdict)


def of_amendment(rulebook: Rulebook, amendment: Amendment) -> Passage:
    case = exact_case(rulebook, amendment.case) if amendment.case else None
    title = amendment.subject or amendment.kind.capitalize()
    source, in_play = amendment.source, amendment.in_play
    return _passage(
        rulebook, case, amendment.text, source, in_play, title, amendment.id, scope=amendment.scope
    )


def of_ruling(rulebook: Rulebook, ruling: Ruling) -> Passage:
    case = exact_case(rulebook, ruling.cases[0]) if ruling.cases else None
    return _passage(
        rulebook,
        case,
        ruling.answer,
        ruling.source,
        ruling.stands,
        ruling.heading,
        ruling.id,
        ruling.question,
        scope=wording.reversal(rulebook, ruling),
    )


def _passage(
    rulebook: Rulebook,
    case: Case | None,
    text: str,
    source: Source,
    in_play: bool = True,
    title: str = "",
    id_: str = "",
    question: str | None = None,
    scope: str = "",
) -> Passage:
    shown = _opening(text, EXCERPT_WORDS)
    return Passage(
        id=case.id if case else id_,
        case=case.number if case else None,
        heading=(heading(rulebook, case) if case else "") or title,
        text=shown,
        quote=_opening(shown, QUOTE_WORDS),
        in_play=in_play,
        source=source,
        question=question,
        scope=scope or (case.scope if case else ""),
        superseded=rulebook.superseded_sentences(case.id, shown) if case and not id_ else (),
    )


def _opening(text: str, most: int) -> str:
    """As many whole sentences as fit; of a longer first sentence, as many words."""
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    if len(ends) <= most:
        return text
    limit = ends[most - 1]
    return text[: max((end for _, end in split_sentences(text) if end <= limit), default=limit)]


def _listing(question: str, title: str, passages: Sequence[Passage], notices: Sequence[Notice]) -> Answer:
    if not passages:
        return Answer(question, "not_found", "keywords", notices=tuple(notices))
    return Answer(question, "answered", "keywords", tuple(passages), notices=tuple(notices), listing=title)
