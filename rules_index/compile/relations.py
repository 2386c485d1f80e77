"""What a sentence says about a case that it cites: see it, give way to it, or set it aside.

Direction is everything. "Exception: see 5.4" makes 5.4 the winner, and "an exception to 5.4" the loser.
Wording that could be read either way stays a plain "see".
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from rules_index.compile.patterns import Phrase
from rules_index.compile.precedence_words import BEATEN, BEATS, PREVAILS
from rules_index.compile.words import topic
from rules_index.model.number import DOTTED
from rules_index.model.rulebook import Relation
from rules_index.parse.citations import Citation

_REACH = 220
"""How far from a number its wording is looked for, in characters. It also keeps the patterns linear."""
_LONGEST_CONDITION = 22
_NAMED = 0.3
"""The share of its words that the cited case must hold, for an exception that is only named."""
_RESTATED = 0.7
"""The share for one stated in full, whose number may as well be that of the rule it breaks."""


class Mention(Struct, frozen=True):
    """Numbers that are cited in one breath, "5.1, 5.2 and 5.4", and the words on either side."""

    citations: tuple[Citation, ...]
    before: str
    after: str


class Sense(Struct, frozen=True):
    relation: Relation = "see"
    claim: str = ""
    """Words that the cited case must bear out for the relation to hold: the number may only gloss a term."""
    share: float = 0.0
    """How many of them."""
    licence: str = ""
    """A verb that the cited case must not use itself, or it may be the rule that grants the licence."""


_WORD = r"[\w'’/-]+"
_RULE = r"(?:(?:sub-?)?(?:rule|case|section|paragraph|module|chapter)s?|§)"
_TO_NUMBER = rf"(?:the )?(?:(?:standard|series|exclusive|optional|advanced|basic) )?(?:{_RULE} ?)?[(\[]?$"
_SEE = r"(?:see|cf\.?|per|refer to)"
_PROVISION = r"""(?:rules?|provisions?|restrictions?|limits?|limitations?|requirements?|procedures?|
    prohibitions?|process|costs?|conditions?|terms|sentence|paragraph|anything|what(?:ever)?(?: is)?)"""
# From a preposition or verb to the number: "5.1", "anything said in 5.1", "the stacking limits (5.1)".
_OBJECT = rf"""(?:(?!this |these )(?:{_WORD} ){{0,4}}?{_PROVISION}(?: {_WORD}){{0,6}}?
    (?: (?:in|of|under|by|from) | ?[(\[](?:{_SEE} )?| ))?{_TO_NUMBER}"""
_NOT = r"(?:\b(?:not|never|no|nor|neither|nothing|cannot|without)\b|n['’]t\b)"
_IS_EXCEPTION = (
    r"(?:is|are|forms?|makes?|provides?|constitutes?) (?:\w+ ){0,3}?(?:exceptions?|special cases?)"
)
_THIS = r"(?:this|these|it|them|the (?:above|foregoing|preceding))\b"
_CLOSE = r"^[)\]]?(?: (?:above|below))?[)\]]?,? ?"

_JOINT = Phrase(rf"[)\]]?(?: ?(?:,|/|&|[-–—]|,? and|,? or|to|through|thru) ?)(?:{_RULE} )?[(\[]?")
_NEGATED = Phrase(rf"{_NOT}(?: {_WORD}){{0,4}} $")
_SUPPOSED = Phrase(r"\b(?:if|unless|whether|when(?:ever)?|that|which|who)(?: \S+){0,3} $")

_UNSURE = Phrase(r"""\b(?:(?:I|we)(?:['’]d|[ ]would)?[ ](?:\S+[ ]){0,2}
    (?:think|guess|assume|suppose|suspect|doubt)|
    (?:can['’]?t|cannot)[ ]say|not[ ](?:sure|certain)|probably|maybe|perhaps|presumably|IMH?O|my[ ]guess|
    (?:some|many)(?:[ ]\w+)?[ ](?:say|think|believe|claim|argue)|(?:mistake|wrong)[ ]to|misconception)\b""")
_ONLY_ANOTHER = Phrase(rf"\bonly [^.;()]{{1,40}}\((?:see )?{DOTTED}\.?\) (?:may|can) $")

_SETS_ASIDE = Phrase(rf"""\b(?:
    (?P<beats>{BEATS})|
    (?P<deniable>exceptions? to(?! {_THIS})|ignor(?:e|es|ing)|disregard(?:s|ing)?|waives?|exempt(?:ed)? from|
        replaces|in violation of|negates?|(?<=this )modifies|(?<=this rule )modifies)|
    notwithstanding|regardless of|irrespective of|despite|in spite of|contrary to|
    (?:not|never) (?:subject to|(?:bound|affected|restricted|limited) by)|
    immune (?:to|from)|
    (?:need not|(?:do|does) not (?:have|need) to) (?:obey|observe)|
    instead of(?: using| following)?|in (?:place|lieu) of
    ) {_OBJECT}""")
_EXCEPTION_TO_NAMED = Phrase(
    rf"""\b(?P<deniable>an? (?:\w+ )?exception to) (?!{_THIS})(?:{_WORD},? ){{1,8}}?
    (?:[(\[](?:{_SEE} )?|in |of |see ){_TO_NUMBER}"""
)
_BREAKS_NAMED = Phrase(rf"""\b(?P<deniable>(?P<verb>ignor(?:e|es|ing)|disregard(?:s|ing)?|exempt(?= from)))
    (?! {_THIS})(?P<named>(?: {_WORD},?){{1,9}}) [(\[](?:{_SEE} )?{_TO_NUMBER}""")
_EVEN_WHAT = Phrase(
    rf"{_NOT}[^.;]{{0,80}}\beven (?:{_WORD} ){{1,6}}"
    rf"(?:allowed|permitted|granted) (?:by|in|under) {_TO_NUMBER}"
)
_IN_CONFLICT = Phrase(rf"\b(?:conflicts? with|contradicts?) {_TO_NUMBER}")
_THEN_WINS = Phrase(rf"""{_CLOSE}(?:then )?
    (?:(?P<own>this (?:rule|case|section))|the latter|that (?:rule|case))
    [ ]{PREVAILS}\b(?! over)""")
_MAY_NOT_BREAK = Phrase(
    rf"\b(?:must still (?:obey|observe)"
    rf"|(?:does|do) not (?:allow|permit) (?:{_WORD} ){{1,3}}to violate) {_OBJECT}"
)
_EVEN_IF = Phrase(rf"\beven (?:if|though|when|where) {_TO_NUMBER}")
_WOULD = Phrase(rf"{_CLOSE}(?:would|says|states|allows|permits|forbids|prohibits|requires)\b")
_IS_SET_ASIDE = Phrase(rf"""{_CLOSE}(?:notwithstanding\b|
    (?:do|does|will|shall)(?: not|n['’]t) apply\b|no longer appl|(?:is|are) (?:not |in)applicable\b|
    (?:is|are) (?:ignored|suspended|waived|lifted|not (?:used|in effect|applied))\b|
    (?:is|are) {BEATEN} {_THIS})""")
_DOES_NOT_BEAT = Phrase(
    rf"{_CLOSE}(?:but |and )?(?:(?:these|those|they|such)(?: \w+)? )?"
    rf"(?:(?:do|does)(?: not|n['’]t)|never) {BEATS}"
)
_BORROWS = Phrase(rf"""\b(?:follow(?:s|ing)?|uses?|using|
    (?:same (?:\w+ ){{0,3}}|exactly |just )as|identical to|
    as (?:in|per|under|(?:\w+ed|given|set|spelt)(?: out| forth)? (?:in|under))|according to|governed by|like)
    [ ](?:{_OBJECT}|(?:{_WORD} ){{1,8}}(?:[(\[](?:{_SEE} )?|(?:in|of|under) ){_TO_NUMBER})""")
_THEN_DEPARTS = Phrase(rf"""{_CLOSE}(?P<applies>(?:also |all |still )?
    (?:appl(?:y|ies)|(?:is|are) (?:used|followed|in effect)) ?)?(?:{_WORD},? ){{0,6}}?[,(—–]? ?
    (?:except\b|apart from|(?:with|subject to) (?:the following|these|one|two|three|a few|some) (?:\w+ )?
    (?:exception|change|modification|difference)|with the exception\b|but (?:with|as follows))""")
# "Use the Storm Table instead of the ordinary roll for weather (7.2)."
_INSTEAD_OF_NAMED = Phrase(rf"""\b(?:instead of|in (?:place|lieu) of|rather than|unlike)
    [ ](?:{_WORD} ){{1,8}}(?:[(\[](?:{_SEE} )?|(?:in|of|under|by|per) ){_TO_NUMBER}""")
# "However, see Fords (4.1), Bridges (4.2) and Fog (7.2)."
_BUT_SEE_NAMED = Phrase(rf"""\b(?:but|however,?) (?:also )?see (?:(?:[^.;()]{{1,40}}\([\d.]{{3,12}}\),? )+)
    (?:and |or )?(?:{_WORD} ){{1,5}}[(\[]$""")

_GIVES_WAY = Phrase(rf"""(?:
    \b(?:(?:but|however,?) (?:also )?see(?: also)?|see,? however,?)(?:(?: {_WORD}){{1,4}}?(?:,| ?(?=[(\[])))?|
    (?:^|[(\[]|[.;,] )(?:\w+ )?(?:exceptions?|exc)\b[.:,]{{0,2}}(?: ?[-–—])?(?: (?:{_SEE}|under|in|as in))?|
    \b(?:exceptions?|exc\.?):(?: (?:{_SEE}|under|in|as in))?|
    \b(?P<deniable>with (?:\w+ ){{1,2}}exceptions?|exceptions? to {_THIS}(?: rule| case)?)
        [;,]? [(\[]?(?:{_SEE})?|
    \bfor (?:\w+ ){{0,3}}exceptions?(?: to {_THIS}(?: \w+)?)?,? {_SEE}|
    \b(?:with|see|are|within) (?:\w+ ){{0,2}}exceptions? (?:listed|noted|given|mentioned|described) in|
    \bexceptions? (?:to {_THIS}(?: \w+)? )?(?:is|are)(?: (?:\w+ed|given|found) in)?
    ) ?{_TO_NUMBER}""")
_GIVES_WAY_TO = Phrase(rf"""\b(?:
    (?:except|save(?= as| for)|unless)(?: (?:as|where|when))?(?: otherwise)?(?: \w+ly)?
        (?: (?:\w+ed|given|shown|set (?:out|forth))(?: otherwise| for)?)?
        (?: (?:for(?: \w+ such as)?|in accordance with|in|per|under|by))?|
    with the exceptions? of|subject to|within(?= the (?:restrictions|limit))|(?P<deniable>{BEATEN})
    ) {_OBJECT}""")
_PREVAILS = Phrase(rf"""{_CLOSE}(?:which )?(?:
    (?:{_IS_EXCEPTION}|(?:rules? )?for (?:\w+ ){{0,3}}exceptions?)(?: to {_THIS}|(?! to\b)\b)|
    {BEATS} {_THIS}|(?!governs? |wins? ){PREVAILS}\b(?! over))""")

_OPENS_EXCEPTION = Phrase(r"""\b(?:(?P<label>(?:exceptions?|exc)\.? ?[:–—]|
    (?:the|one) (?:only |sole )?exceptions? (?:to this (?:rule )?)?(?:is|are)\b|
    ignore this (?:rule|case)|(?:this|these)(?: \w+)? do(?:es)?(?: not|n['’]t) apply)|
    (?P<unless>unless)\b|except\b|with the (?:\w+ )?exceptions?(?: of|(?= that)))""")
_OWN_CLAUSE = Phrase(r"^,? ?(?:that|they|it|he|she|there|you)\b")
_GOES_ON = Phrase(r"[;:]|, (?:and|but|or) (?:\w+ ){0,7}(?:is|are|may|must|can|will)\b")
_COMMA_ENDS = Phrase(r", (?!(?:and|or|e\.g|i\.e|when|where|(?:in )?which)\b)")
_VERB = Phrase(r"\b(?:is|are|may|must|can|cannot|will|do|does|has|have|never)\b")
_FREES = Phrase(r"\b(?:ignor|exempt|disregard|not subject|despite|regardless|even |violat|exceed|instead of)")
_POINTS = Phrase(rf"""(?:[(\[,;—–] ?(?:{_SEE} )?|\b(?:{_SEE}|under|in|as) |\. [(\[]?see |
    [(\[](?:{_WORD} ){{1,4}}(?={_RULE} |from ))(?:from )?{_TO_NUMBER}""")
_ENDS_CLAUSE = Phrase(
    r"^(?: (?:above|below|instead))?(?:, [“\"][^”\"]{1,40}[”\"])? ?(?:[.,;]|$|[)\]] ?(?:[.,;)\]]|$))"
)
_ENDS_ITEM = Phrase(r"^[)\]](?: (?:and|or)\b|, |(?: (?-i:[A-Z])\w+){1,3}[)\]])")
_ANNOUNCES = re.compile(r"\bexceptions?\b(?! to (?!this|these))|\bexcept(?: \w+){0,3}:", re.I)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

_OVER = Phrase(rf"""{_CLOSE}(?:\([^()]{{1,40}}\) )?(?:\w+ly |always |still )?(?:
    (?P<over>{BEATS}|replaces|{_IS_EXCEPTION} (?:to|of)|for (?:\w+ ){{0,2}}exceptions? to|
        (?:is|are) (?:correct|right),? (?:and )?not)|
    (?P<under>(?:is|are) {BEATEN}|(?:is|are) subject to|(?:yields|gives way|defers) to|
        (?:do|does)(?: not|n['’]t) {BEATS})
    ) {_OBJECT}""")
_EXCEPTION_NAMED_NEXT = Phrase(rf"{_CLOSE}(?:is|are|see) (?:\w+ in )?{_TO_NUMBER}")


def mentions(sentence: str, citations: Sequence[Citation]) -> list[Mention]:
    """A sentence's citations, those in one list taken together."""
    groups: list[list[Citation]] = []
    for cited in citations:
        if groups and _JOINT.fullmatch(sentence[groups[-1][-1].end : cited.start]):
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
    if len(found) < 2 or sentence.rstrip().endswith("?") or is_unsure(sentence):
        return
    for first, second in pairwise(found):
        between = _tidy(sentence[first.citations[-1].end : second.citations[0].start])
        if len(between) > _REACH or _SUPPOSED.search(first.before[-12:]):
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
        if is_unsure(before) or _ONLY_ANOTHER.search(before[: aside.start()]):
            return Sense()
        if _denied(aside, "beats"):
            return Sense("yields")
        return Sense("see" if _denied(aside) else "overrides")
    if _IN_CONFLICT.search(before) and (then := _THEN_WINS.match(after)):
        return Sense("overrides" if then["own"] else "yields")
    if _MAY_NOT_BREAK.search(before):
        return Sense("yields")
    if _EVEN_WHAT.search(before):
        return Sense("overrides")
    if _DOES_NOT_BEAT.match(after) or (_EVEN_IF.search(before) and _WOULD.match(after)):
        return Sense("overrides")
    if _IS_SET_ASIDE.match(after):
        return Sense("see" if _SUPPOSED.search(before[-20:]) else "overrides")
    if way := _GIVES_WAY.search(before) or _GIVES_WAY_TO.search(before):
        return Sense("see" if _denied(way) or re.search(r"(?i)\b(?:no|without) exc", way[0]) else "yields")
    if (wins := _PREVAILS.match(after)) and not re.search(_NOT, wins[0]):
        return Sense("yields")
    if _BUT_SEE_NAMED.search(before):
        return Sense("yields")
    if (departs := _THEN_DEPARTS.match(after)) and (departs["applies"] or _BORROWS.search(before)):
        return Sense("overrides")
    if _INSTEAD_OF_NAMED.search(before) and not is_unsure(before):
        return Sense("overrides")
    if (breaks := _BREAKS_NAMED.search(before)) and not _denied(breaks) and topic(breaks["named"]):
        return Sense("overrides", breaks["named"], _RESTATED, licence=breaks["verb"])
    return _closing_an_exception(mention)


def is_unsure(sentence: str) -> bool:
    """Whether it is a guess, or somebody else's opinion."""
    return bool(_UNSURE.search(sentence))


def lead_in_to_exceptions(text: str) -> str:
    """The last sentence of a paragraph, if it announces a list of exceptions to the rule."""
    last = text[-200:].rpartition(". ")[2]
    return last if last.endswith(":") and _ANNOUNCES.search(last) else ""


def _denied(found: re.Match[str], group: str = "deniable") -> bool:
    return bool(found.groupdict().get(group) and _NEGATED.search(found.string[: found.start()]))


def _closing_an_exception(mention: Mention) -> Sense:
    """The number may say where an exception is set out: "except in Fog (7.2)"."""
    pointer = _POINTS.search(mention.before)
    if not pointer:
        return Sense()
    # A bracket that has closed is out of scope, and so is an "except" inside it.
    words = _ASIDE.sub("", _ASIDE.sub("", mention.before[: pointer.start()]))
    opener = next(reversed(list(_OPENS_EXCEPTION.finditer(words))), None)
    if not opener:
        return Sense()
    clause, lead = words[opener.end() :], words[: opener.start()].strip()
    ends = bool(_ENDS_CLAUSE.match(mention.after))
    if opener["label"]:
        whole_sentence = bool(_VERB.search(clause))
        listed = _ENDS_ITEM.match(mention.after) and not _VERB.search(mention.after.partition(", which")[0])
        holds = ends or bool(listed and not whole_sentence)
    else:
        whole_sentence = bool(_OWN_CLAUSE.match(clause)) and not opener["unless"]
        # "Except in Fog, units may fire (7.2)": the comma has ended the exception.
        comma = _COMMA_ENDS.search(clause)
        fronted = not opener["unless"] or not lead or lead.endswith(",")
        over = _GOES_ON.search(clause) or (fronted and comma and _VERB.search(clause, comma.end()))
        # At the end of a long condition, a number glosses its last term.
        glosses = opener["unless"] and len(clause.split()) > _LONGEST_CONDITION
        holds = not (over or glosses) and (ends or not (opener["unless"] or whole_sentence))
    # "Exception: Cavalry fire even in Fog (7.2)" cites the rule that it breaks.
    if not holds or _FREES.search(clause):
        return Sense()
    share = _RESTATED if whole_sentence else _NAMED
    return Sense("yields", clause, share / len(mention.citations))


def _tidy(text: str) -> str:
    return (
        re.sub(r"\s\s+|[^\S ]", " ", text)
        .replace("( ", "(")
        .replace("[ ", "[")
        .replace(" )", ")")
        .replace(" ]", "]")
    )
