"""How an entry opens: its page, the cases or the component it is aimed at, its title and its tag."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.number import CASE_NUMBER
from rules_index.parse.amendments.edits import read_edits
from rules_index.parse.amendments.phrases import CUE
from rules_index.parse.amendments.quotes import mask_quotes
from rules_index.parse.amendments.tabular import OLD_WORDING
from rules_index.parse.citations import Citation, find_citations
from rules_index.parse.errata_words import COMPONENT, MISTAKE
from rules_index.parse.looks import is_title
from rules_index.parse.odd_numbers import ODD_NUMBER, placed_number
from rules_index.parse.sentences import split_sentences
from rules_index.parse.targets import opening_targets


class Head(Struct, frozen=True):
    cases: tuple[str, ...] = ()
    subject: str = ""
    tag: str = ""
    """In lower case, as written: "change/clarification"."""
    scope: str = ""
    page: int | None = None
    words: str = ""
    """What follows in the entry's first block."""
    instruction: str = ""
    """The same with the case's number taken out, where an instruction names it: "Delete 5.2"."""


_GAP = " \t.,:;-–—"
# An entry's place in a list, or the star that shows it to be new since the last sheet.
_LIST_MARKER = re.compile(r"\(?\d{1,3}[.)] (?=\S)|(?:[*†]{1,3} ?|\[?(?:NEW|New)[!\]] )(?=[\[\d])")
_TITLE_FIRST = re.compile(r"(?P<title>[A-Z][^():.]{2,50}) (?=[(\[])")
_SPOKEN_OF = re.compile(
    r"(?:(?:In|Under|Regarding|Re:?) |(?:The|There is an?) \w+ (?:\w+ )?(?:in|of|under|to|after) )"
    r"(?:(?:rule|case|section) )?",
    re.I,
)
# "See 4.2.", "(Re: Art. 5)", "Also for rule 7B,". But "At 3:1," gives odds.
_POINTER = re.compile(
    rf"""(?P<bracket>\()?
        (?i:(?:(?:see|refer(?:ring)?[ ]to|cf\.?|re\.?|regarding|concerning|about|as[ ]to|for|at|look(?:ing)?
                 |please|also|likewise|similarly|finally)[:,]?[ ]){{1,3}}
            (?:(?:rule|case|section)[ ])?)
        (?!\d+:\d)\[?(?P<number>{ODD_NUMBER}|{CASE_NUMBER}[a-z]?(?!\w|\.\d))\]?
        (?(bracket)\.?\))(?:,?[ ]and(?=[ ][a-z]))?""",
    re.VERBOSE,
)
_PAGE = re.compile(
    r"""\(?(?:on[ ])?(?:pages?|pgs?|pp?)\.?[ ]?[A-Z]?(?P<page>\d{1,3})(?!\.?\d)(?:[ ]?(?:[&/-]
        |and)[ ]?\d{1,3}(?!\.?\d))?
        (?:,?[ ](?:\w{3,6}[ ])?col(?:umn|\.|\b)(?:[ ]\d\b)?)?\)?""",
    re.IGNORECASE | re.VERBOSE,
)
_NOUNS = (
    r"(?:clarification|correction|addition|change|deletion|omission|errat(?:um|a)|amendment|revision"
    r"|typo|new (?:rule|case|section))s?"
)
_VERBS = (
    r"(?:add(?:ed)?|new|changed|revised|corrected|clarified|deleted?|replace(?:ment|d)?|rewrite"
    r"|rewritten|note)"
)
_MORE = rf"(?:(?: ?[/&,] ?| and )(?:{_NOUNS}|{_VERBS})){{0,2}}"
_SCOPE = (
    r"(?:,? (?:to |for |in )?(?:the )?(?P<scope>[\w.' -]{1,30} (?:version|edition|printing"
    r"|scenario)(?: only)?))?"
)
_BRACKETED_TAG = re.compile(
    rf"[(\[](?:rules? |important )?(?P<tag>(?:{_NOUNS}|{_VERBS}){_MORE}){_SCOPE}[:.]?[)\]]", re.I
)
_PLAIN_TAG = re.compile(
    rf"\b(?:rules? )?(?P<tag>{_NOUNS}{_MORE}|^note|^replacement|^new){_SCOPE}(?: ?[:.–—]| -|$)", re.IGNORECASE
)
_TAG_FIRST = re.compile(
    rf"[(\[]?(?P<tag>{_NOUNS}{_MORE})[)\]]?(?: to| for| of| in|:| [-–—])? ", re.IGNORECASE
)
_OWN_SCOPE = re.compile(
    r"\((?:for )?(?:the )?(?P<scope>[\w.' -]{1,30} (?:version|edition|printing|scenario)(?: only)?)\)", re.I
)
_ITEM = re.compile(r"\(?(\w)[.)]")
_LABEL = re.compile(r"\((?P<bracketed>[^()]{2,60})\)|(?P<title>[^:.,–—]{2,70}?)(?:[:.,]\s|:|\s?[–—]|\s-\s|$)")
_DONE = re.compile(r"(?:^| )(?=(?:changed?|added|removed|deleted|replaced|rewrote|moved) )")
_VERB = re.compile(
    r"(?:add|change|delete|replace|insert|remove|strike|should|ignore|in|on|under|for|at|after|before"
    r"|where|old|reads|was|the|yes|no|example|exception|q|a)\b",
    re.I,
)
_GOVERNED = re.compile(
    r"""(?:^|\b(?:in|of|to|from|under|delete|replace|change|amend|revise|rewrite|remove|strike|ignore
        |add|new)[ ])
        (?P<name>(?:(?:rule|case|section)[ ]|§[ ]?)?\[?)$""",
    re.IGNORECASE | re.VERBOSE,
)
_CORRECTS = re.compile(r"should (?:read|say|state)\b|should be [^.]{1,60}\b(?:not|instead of|rather than) ")
_GOES_ON = re.compile(
    r"(?:should|currently|is|has been|now|line|para|sentence|bullet|step|item|first|second|third|last"
    r"|in the|[a-z]+ed?\b|add|insert)"
)
# "in rule 4.2", "the Retreat rules (4.2)".
_AS_A_PLACE = re.compile(
    rf"""(?:(?P<preposition>\b(?:in|of|under|from)[ ])|(?P<bracket>[ ]?[(\[])|,[ ](?=rule|case|section))
        (?:(?:rule|case|section)[ ]|§[ ]?)?\[?(?P<number>{CASE_NUMBER}[a-z]?)
        (?!\w|\.\d)\]?(?(bracket)[)\]]?)""",
    re.IGNORECASE | re.VERBOSE,
)
_END_OF_OPENING = re.compile(r":(?!\d)|(?<!\b(?i:art|reg))\. |\n")
_OPENING = 600


def read_head(text: str) -> Head | None:
    """The opening of an entry. None for a block that opens as any paragraph may."""
    marker = _LIST_MARKER.match(text)
    rest = text[marker.end() :] if marker else text
    head = Head()
    if (lead := re.match(r"(?:rule ?book|rules(?: of play)?)[,:] ", rest, re.I)) and _PAGE.match(
        rest, lead.end()
    ):
        rest = rest[lead.end() :]
    head, rest = _take_page(head, rest)
    if pointed := _pointed_to(rest):
        return replace(pointed, page=head.page or pointed.page)
    if (tag := _TAG_FIRST.match(rest)) and opening_targets(rest[tag.end() :])[0] and not _is_verb(tag):
        head, rest = replace(head, tag=tag["tag"].lower()), rest[tag.end() :]
    if (titled := _TITLE_FIRST.match(rest)) and _is_name(titled["title"].removeprefix("The ")):
        cases, after = opening_targets(rest[titled.end() :])
        if cases and after[:2].strip() in (":", "", "-", "–", "—"):
            head, rest = replace(head, subject=titled["title"]), rest[titled.end() :]
    cases, after = opening_targets(rest)
    if cases:
        if after[:1] == " " and after[1:2].islower() and head.page is None and not _GOES_ON.match(after, 1):
            return None
        head, rest = _take_page(replace(head, cases=cases), after.lstrip(_GAP))
    head = _take_labels(head, rest)
    if head.cases:
        return head
    if named := _named_in_instruction(head) or _named_in_passing(head):
        return named
    if head.page is not None:
        return head
    if head.tag not in ("", "note"):
        # "Known Errata:" and "Clarifications" are headings.
        heading = head.tag.endswith(("errata", "s", "new")) and not COMPONENT.search(head.subject)
        return None if heading else head
    aimed = (COMPONENT.search(head.subject) or "scenario" in head.subject.lower()) and re.match(
        r"\s?[:–—-]", rest[len(head.subject) :]
    )
    return head if head.words and head.subject and (aimed or read_edits(head.words[:400])) else None


def case_spoken_of(text: str) -> str | None:
    """The case that a plain sentence names as the place of a mistake: "The example in 4.2 is wrong"."""
    if (lead := _SPOKEN_OF.match(text)) and (numbers := opening_targets(text[lead.end() :])[0]):
        return numbers[0]
    masked = mask_quotes(text[:_OPENING]).text
    place = _only_place(masked)
    return place["number"] if place and MISTAKE.search(masked) and not COMPONENT.search(masked) else None


def is_marked(head: Head) -> bool:
    """Whether the entry is an amendment on its face, wherever it stands."""
    corrects = bool(head.cases and _CORRECTS.match(head.words))
    return head.tag not in ("", "note") or corrects or _instructs(head.instruction or head.words)


def _pointed_to(text: str) -> Head | None:
    """The head of 'See 4.2. Change "two" to "three"'. With no instruction, that is only a reference."""
    pointer = _POINTER.match(text)
    head = read_head(f"[{pointer['number']}]{text[pointer.end() :]}") if pointer else None
    return head if head and head.cases and is_marked(head) else None


def _instructs(text: str) -> bool:
    # After a colon, the new words are in the next block.
    return bool(OLD_WORDING.match(text) or read_edits(text[:600] + " Words to come." * text.endswith(":")))


def _is_verb(tag: re.Match[str]) -> bool:
    return tag[0].lower() == "change "


def _take_page(head: Head, text: str) -> tuple[Head, str]:
    found = _PAGE.match(text)
    return (
        (replace(head, page=int(found["page"])), text[found.end() :].lstrip(_GAP)) if found else (head, text)
    )


def _take_labels(head: Head, text: str) -> Head:
    """Takes the title, tag and scope from the front of the text, in whichever order they stand."""
    if scope := _OWN_SCOPE.match(text):
        head, text = replace(head, scope=scope["scope"]), text[scope.end() :].lstrip(_GAP)
    for pattern in (_BRACKETED_TAG, _PLAIN_TAG):
        tag = pattern.search(text[:140])
        title = text[: tag.start()].rstrip(_GAP) if tag else ""
        item = _ITEM.fullmatch(text[: tag.start()].strip()) if tag else None
        if tag and (not title or item or _is_name(title.strip("()"))):
            return replace(
                head,
                subject=f"item {item[1]}" if item else title.strip("()") or head.subject,
                tag=tag["tag"].lower(),
                scope=tag["scope"] or head.scope,
                words=text[tag.end() :].lstrip(_GAP.replace("-", "")).removeprefix("- "),
            )
    label = _LABEL.match(text[:140])
    title = (label["bracketed"] or label["title"]).strip() if label else ""
    if label and _is_name(title) and not read_edits(text[: label.end() + 2]):
        head, text = _take_page(replace(head, subject=title), text[label.end() :].lstrip(_GAP))
    elif head.page is not None and (verb := _DONE.search(text, 0, 60)) and verb.start():
        # A change list runs the name of a glossary's entry straight into what was done to it.
        name = text[: verb.start()].strip('"“”')
        if (
            (name[:1].isupper() or " " not in name)
            and len(name.split()) < 6
            and not re.search(r"[\"“,.]|ed\b.* and$", name)
        ):
            head, text = replace(head, subject=name), text[verb.end() :]
    return replace(head, words=text)


def _is_name(title: str) -> bool:
    if re.search('["“]', title):
        return False
    plain = title[:1].isupper() and len(title.split()) < 5 and COMPONENT.search(title.split()[-1])
    return (
        bool(is_title(title) or plain)
        and not _VERB.match(title)
        and not re.match(r"(?i)(?:\w+ )?(?:para|sentence|line|bullet)", title)
    )


def _named_in_instruction(head: Head) -> Head | None:
    """The case in "Delete the last sentence of 5.2": the first number outside quotation marks."""
    masked = mask_quotes(head.words)
    opening = _END_OF_OPENING.split(masked.text[:160], maxsplit=1)[0]
    placed = placed_number(opening)
    odd = [Citation(opening[slice(*placed)], *placed)] if placed else []
    for citation in (find_citations(opening) or odd)[:1]:
        governed = _GOVERNED.search(opening, 0, citation.start)
        if not governed or re.search(r"references? to $", opening[: governed.start("name")]):
            continue
        before, after = masked.text[: governed.start("name")], masked.text[citation.end :].removeprefix("]")
        cases, beyond = opening_targets(masked.text[citation.start :])
        if len(cases) > 1 and _instructs(instruction := masked.restore(f"{before}this case{beyond}")):
            return replace(head, cases=cases, instruction=instruction)
        if re.fullmatch(r"(?i)(?:add|insert) (?:an? )?(?:the following )?(?:new )?(?:as )?", before):
            words = masked.restore(after.lstrip(_GAP)).removeprefix("as follows:").strip()
            return _take_labels(replace(head, cases=(citation.number,), tag="new"), words)
        instruction = masked.restore(f"{before}this case{after}")
        if _instructs(instruction):
            return replace(head, cases=(citation.number,), instruction=instruction)
    return None


def _named_in_passing(head: Head) -> Head | None:
    """The case in 'In the Retreat rules (4.2), change "two" to "three"'."""
    if not CUE.search(head.words, 0, _OPENING) or COMPONENT.search(head.subject):
        return None
    masked = mask_quotes(head.words)
    place = _only_place(masked.text[:_OPENING])
    if not place or COMPONENT.search(masked.text, 0, place.start()):
        return None
    stand_in = f"{place['preposition']}this case" if place["preposition"] else ""
    instruction = masked.restore(masked.text[: place.start()] + stand_in + masked.text[place.end() :])
    # Only quoted words are certain to be found in the right case, or else not at all.
    quotes_it = any(edit.old and edit.action != "vague" for edit in read_edits(instruction))
    return replace(head, cases=(place["number"],), instruction=instruction) if quotes_it else None


def _only_place(masked: str) -> re.Match[str] | None:
    """The one case that a text names outside its quotations, if its first sentence names it as a place."""
    if len({cited.number for cited in find_citations(masked)}) != 1:
        return None
    return _AS_A_PLACE.search(masked, 0, split_sentences(masked)[0][1])
