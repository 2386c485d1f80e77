"""What a sentence says about a case that it cites: see it, give way to it, or set it aside.

Direction is everything. "Exception: see 5.4" makes 5.4 the winner, and "an exception to 5.4" the loser.
Wording that could be read either way stays a plain "see".
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules_index.model.rulebook import Relation
from rules_index.parse.citations import Citation

_REACH = 220
"""How far from a number its wording is looked for, in characters. It also keeps the patterns linear."""


class Mention(Struct, frozen=True):
    """Numbers that are cited in one breath, "5.1, 5.2 and 5.4", and the words on either side."""

    citations: tuple[Citation, ...]
    before: str
    after: str


class Sense(Struct, frozen=True):
    relation: Relation = "see"
    claim: str = ""
    """Words that the cited case must bear out for the relation to hold: the number may only gloss a term."""


def _pattern(text: str) -> re.Pattern[str]:
    """Spaces are literal; line breaks and the indent after them are not."""
    return re.compile(re.sub(r"\n *", "", text), re.IGNORECASE)


_WORD = r"[\w'’/-]+"
_RULE = r"(?:(?:sub-?)?(?:rule|case|section|paragraph|module|chapter)s?|§)"
_TO_NUMBER = rf"(?:the )?(?:(?:standard|series|exclusive|optional|advanced|basic) )?(?:{_RULE} ?)?[(\[]?$"
_SEE = r"(?:see|cf\.?|per|refer to)"
_PROVISION = r"""(?:rules?|provisions?|restrictions?|limits?|limitations?|requirements?|procedures?|
    prohibitions?|process|conditions?|terms|sentence|paragraph|anything|what(?:ever)?(?: is)?)"""
# From a preposition or verb to the number: "5.1", "anything said in 5.1", "the stacking limits (5.1)".
_OBJECT = rf"""(?:(?:{_WORD} ){{0,4}}?{_PROVISION}(?: {_WORD}){{0,5}}?
    (?: (?:in|of|under|by|from) | ?[(\[](?:{_SEE} )?| ))?{_TO_NUMBER}"""
_BEATS = r"""(?:overrid(?:es?|ing)|overrul(?:es?|ing)|super[sc]ed(?:es?|ing)|trumps?|prevails? over|
    (?:takes?|taking|has|have) (?:\w+ )?(?:precedence|priority) over)"""
_BEATEN = r"(?:overridden|overruled|super[sc]eded|modified|replaced|altered|amended|limited|restricted) by"
_NOT = r"(?:\b(?:not|never|no|nor|neither|nothing|cannot|without)\b|n['’]t\b)"
_IS_EXCEPTION = (
    r"(?:is|are|forms?|makes?|provides?|constitutes?) (?:\w+ ){0,3}?(?:exceptions?|special cases?)"
)
_THIS = r"(?:this|these|it|them|the (?:above|foregoing|preceding))\b"
_CLOSE = r"^[)\]]?(?: (?:above|below))?[)\]]?,? ?"

_JOINT = _pattern(rf"[)\]]?(?: ?(?:,|/|&|[-–—]|,? and|,? or|to|through|thru) ?)(?:{_RULE} )?[(\[]?")
_NEGATED = _pattern(rf"{_NOT}(?: {_WORD}){{0,4}} $")
_SUPPOSED = _pattern(r"\b(?:if|unless|whether|when(?:ever)?|that|which|who)(?: \S+){0,3} $")

_SETS_ASIDE = _pattern(rf"""\b(?:
    (?P<beats>{_BEATS})|
    exceptions? to(?! {_THIS})|notwithstanding|regardless of|irrespective of|despite|in spite of|contrary to|
    ignor(?:e|es|ing)|disregard(?:s|ing)?|waives?|exempt(?:ed)? from|(?:not|never) (?:subject to|bound by)|
    instead of|in (?:place|lieu) of|replaces
    ) {_OBJECT}""")
_EXCEPTION_TO_NAMED = _pattern(
    rf"\b(?:an?|this) (?:\w+ )?exception to (?!{_THIS})(?:{_WORD} ){{1,8}}?(?:[(\[](?:{_SEE} )?|in |of ){_TO_NUMBER}"
)
_IS_SET_ASIDE = _pattern(rf"""{_CLOSE}(?:notwithstanding\b|
    (?:do|does|will|shall)(?: not|n['’]t) apply\b|no longer appl|
    (?:is|are) (?:ignored|suspended|waived|lifted|not (?:used|in effect|applied))\b|
    (?:is|are) {_BEATEN} {_THIS})""")
_DOES_NOT_BEAT = _pattern(
    rf"{_CLOSE}(?:(?:these|those|they|such)(?: \w+)? )?(?:(?:do|does)(?: not|n['’]t)|never) {_BEATS}"
)
_BORROWS = _pattern(rf"""\b(?:follows?|uses?|using|same (?:\w+ ){{0,3}}as|identical to|
    as (?:in|per|(?:described|given|stated|outlined|detailed) in)) {_OBJECT}""")
_THEN_DEPARTS = _pattern(rf"""{_CLOSE}(?P<applies>(?:also |all |still )?
    (?:appl(?:y|ies)|(?:is|are) (?:used|followed|in effect)) ?)?(?:{_WORD},? ){{0,4}}?[,(]? ?
    (?:except|with (?:the following|these|one|two|three) (?:exception|change|modification)|
    with the exception that)(?![^.]*\d\.\d)""")

_GIVES_WAY = _pattern(rf"""\b(?:
    (?:but|however,?) (?:also )?see(?: also)?|see,? however,?|
    (?:exceptions?|exc)\b[.:,]{{0,2}}(?: ?[-–—])?(?: (?:is|are))?(?: (?:{_SEE}|under|in|as in)(?: also)?)?|
    for (?:\w+ ){{0,3}}exceptions?(?: to {_THIS}(?: \w+)?)?,? {_SEE}|
    exceptions? (?:to {_THIS}(?: \w+)? )?(?:\w+ ){{0,3}}?(?:listed|noted|given|found|mentioned|described) in
    ) ?{_TO_NUMBER}""")
_GIVES_WAY_TO = _pattern(rf"""\b(?:
    (?:except|save|unless)(?: (?:as|where|when))?(?: otherwise)?(?: \w+ly)?
        (?: (?:\w+ed|given|shown|set (?:out|forth))(?: otherwise| for)?)?
        (?: (?:for|in accordance with|in|per|under|by))?|
    with the exceptions? of|subject to|within(?= the (?:restrictions|limit))|{_BEATEN}
    ) {_OBJECT}""")
_PREVAILS = _pattern(rf"""{_CLOSE}(?:which )?(?:
    (?:{_IS_EXCEPTION}|(?:rules? )?for (?:\w+ ){{0,3}}exceptions?)(?: to {_THIS}|(?! to\b)\b)|
    {_BEATS} {_THIS}|(?:takes?|has|have) (?:precedence|priority)(?! over))""")

_OPENS_EXCEPTION = _pattern(r"""\b(?:(?P<label>(?:exceptions?|exc)\.? ?[:–—]|
    (?:the|one) (?:only |sole )?exceptions? (?:to this (?:rule )?)?(?:is|are)\b)|
    (?P<unless>unless)\b|except\b|with the (?:\w+ )?exceptions? of|other than)""")
_OWN_CLAUSE = _pattern(r"^,? ?(?:that|they|it|he|she|there|you)\b")
_GOES_ON = _pattern(r"[;:]|, (?:and|but|or) (?:\w+ ){0,3}(?:is|are|may|must|can|will)\b")
_COMMA_ENDS = _pattern(r", (?!(?:and|or|e\.g|i\.e)\b)(?:\S+ ){2}")
_POINTS = _pattern(rf"(?:[(\[,;—–] ?(?:{_SEE} (?:also )?)?|\b(?:{_SEE}|under|in|as) |\. \(?see ){_TO_NUMBER}")
_ENDS_CLAUSE = _pattern(
    r"^(?: (?:above|below))?(?:, [“\"][^”\"]{1,40}[”\"])? ?(?:[.,;]|$|[)\]] ?(?:[.,;)\]]|$))"
)
_ENDS_ITEM = _pattern(r"^[)\]] (?:and|or)\b")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

_OVER = _pattern(rf"""{_CLOSE}(?:\([^()]{{1,40}}\) )?(?:\w+ly |always |still )?(?:
    (?P<over>{_BEATS}|replaces|{_IS_EXCEPTION} (?:to|of)|for (?:\w+ ){{0,2}}exceptions? to|
        (?:is|are) (?:correct|right),? (?:and )?not)|
    (?P<under>(?:is|are) {_BEATEN}|(?:is|are) subject to|(?:yields|gives way|defers) to|
        (?:do|does)(?: not|n['’]t) {_BEATS})
    ) {_OBJECT}""")
_EXCEPTION_NAMED_NEXT = _pattern(rf"{_CLOSE}(?:is|are|see) (?:\w+ in )?{_TO_NUMBER}")


def mentions(sentence: str, citations: Sequence[Citation]) -> list[Mention]:
    """A sentence's citations, those in one list taken together."""
    groups: list[list[Citation]] = []
    for cited in citations:
        if groups and _JOINT.fullmatch(sentence, groups[-1][-1].end, cited.start):
            groups[-1].append(cited)
        else:
            groups.append([cited])
    return [
        Mention(
            tuple(group),
            _tidy(sentence[max(group[0].start - _REACH, 0) : group[0].start]),
            _tidy(sentence[group[-1].end : group[-1].end + _REACH]),
        )
        for group in groups
    ]


def rankings(sentence: str, found: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """The winner and the loser, wherever a sentence names both: "5.4 takes precedence over 5.1"."""
    for first, second in zip(found, found[1:], strict=False):
        between = _tidy(sentence[first.citations[-1].end : second.citations[0].start])
        if len(between) > _REACH or sentence.rstrip().endswith("?") or _SUPPOSED.search(first.before[-12:]):
            continue
        if said := _OVER.match(between):
            if not re.search(_NOT, said["over"] or "") or "correct" in said[0] or "right" in said[0]:
                yield (first, second) if said["over"] else (second, first)
        elif _EXCEPTION_NAMED_NEXT.match(between) and re.search(
            r"(?i)exceptions? to \D{0,12}$", first.before
        ):
            yield second, first


def sense_of(mention: Mention) -> Sense:
    """How the case that holds the sentence stands to the cases mentioned."""
    before, after = mention.before, mention.after
    if aside := _SETS_ASIDE.search(before) or _EXCEPTION_TO_NAMED.search(before):
        lead = before[: aside.start()]
        if _NEGATED.search(lead) and not aside[0].lower().startswith(_PREPOSITIONS):
            return Sense("yields" if aside.groupdict().get("beats") else "see")
        return Sense("overrides")
    if _DOES_NOT_BEAT.match(after):
        return Sense("overrides")
    if _IS_SET_ASIDE.match(after):
        return Sense("see" if _SUPPOSED.search(before[-20:]) else "overrides")
    if way := _GIVES_WAY.search(before) or _GIVES_WAY_TO.search(before):
        denied = way[0].lower().startswith(("exception", *_PARTICIPLES)) and _NEGATED.search(
            before[: way.start()]
        )
        return Sense("see" if denied else "yields")
    if (wins := _PREVAILS.match(after)) and not re.search(_NOT, wins[0]):
        return Sense("yields")
    if (departs := _THEN_DEPARTS.match(after)) and (departs["applies"] or _BORROWS.search(before)):
        return Sense("overrides")
    claim = _exception_clause(mention)
    return Sense("yields", claim) if claim else Sense()


_PREPOSITIONS = ("notwith", "regardless", "irrespective", "despite", "in ", "contrary", "instead")
_PARTICIPLES = ("overr", "super", "modif", "replac", "alter", "amend", "limit", "restrict")


def _exception_clause(mention: Mention) -> str:
    """The words of the exception that the number closes: "Fog" in "except in Fog (7.2)"."""
    pointer = _POINTS.search(mention.before)
    if not pointer:
        return ""
    # A bracket that has closed is out of scope, and so is an "except" inside it.
    words = _ASIDE.sub("", _ASIDE.sub("", mention.before[: pointer.start()]))
    opener = next(reversed(list(_OPENS_EXCEPTION.finditer(words))), None)
    if not opener:
        return ""
    clause, lead = words[opener.end() :], words[: opener.start()].strip()
    if opener["label"]:
        ends = _ENDS_CLAUSE.match(mention.after) or (
            _ENDS_ITEM.match(mention.after) and not _VERB.search(clause + mention.after)
        )
        return clause if ends else ""
    if _GOES_ON.search(clause) or (not opener["unless"] and _OWN_CLAUSE.match(clause)):
        return ""
    # "Except in Fog, units may fire (7.2)": the comma has ended the exception.
    if (
        (not lead or lead.endswith(","))
        and _COMMA_ENDS.search(clause + " ")
        and _VERB.search(clause.partition(",")[2])
    ):
        return ""
    if opener["unless"] and not _ENDS_CLAUSE.match(mention.after):
        return ""
    return clause


_VERB = _pattern(r"\b(?:is|are|may|must|can|cannot|will|do|does|has|have)\b")


def _tidy(text: str) -> str:
    return re.sub(r"(?<=[(\[]) | (?=[)\]])", "", re.sub(r"\s+", " ", text))
