"""The phrases in which errata give their instructions, in the order in which they are tried.

They are matched against an entry whose quotations and locators have been set aside. A group named
`old` holds words of the case, `new` the words that are to stand, and `rest` marks that the remainder
of the entry is the new text. A space in a pattern stands for a space, and `~` for loose punctuation.

The patterns are slow to compile and to try, so each has «keys»: pieces that every match of it holds.
A phrase is used only on an entry that has all its keys.
"""

import re
from functools import cache
from typing import Literal

from rules_index.parse.amendments.locators import PLACE, REMARK
from rules_index.parse.amendments.quotes import QUOTE

Sense = Literal["replace", "delete", "insert", "add", "rewrite", "restate", "strike", "vague"]

_NOUN = (
    r"(?:(?:the|both|all|each|every|any) )?(?:(?:following|extra|stray|erroneous|incorrect|new) )?"
    rf"(?:(?:(?:parenthetical )?{REMARK}|sentences?|number|figure|value|term|line|parenthetical"
    r"|(?:instance|occurrence|mention)s? of|(?:cross-)?references?(?: to)?):? )?"
)
# The "(never both)" remark.
_NOUN_AFTER = rf"(?: (?-i:{REMARK}|sentence|parenthetical|restriction|requirement)\b)?"
_FIGURE = (
    r"(?:(?:case|rule|section|hex) )?[\[(]?(?P<{}_figure>[a-z]?[+−-]?\d{{1,4}}"
    r"(?:[-.:/]\d{{1,4}}){{0,6}}[a-z]?"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|twelve)\b[\])]?"
)
_CASE = r"(?:(?:the|this|that) )?(?:(?:entire|whole|existing) )?(?:rule|case|section|text|entry)\b"
_WHOLLY = r"(?: (?:entirely|completely|altogether|in full|in its entirety))?"
_PLACES = rf"{PLACE}(?:(?:,| of| in|, in) {PLACE}){{0,2}}(?: (?:of|in|from) {_CASE})?"
_LINE = r"(?:the )?(?:lines? \d{1,2}(?:-\d{1,2})?|\w{3,7} line)"
_CHANGE = r"(?:chang|replac|revis|updat|re-?writ)ed?|(?:amend|correct|alter|reword)(?:ed)?|modify"
_DELETE = r"(?:delet|remov)ed?|(?:strike|struck|cross)(?: out)?|omit(?:ted)?|drop(?:ped)?"
_IGNORED = (
    r"(?:is (?:wrong|incorrect|in error|an error|a mistake) and )?(?:should|must|can|is to) be "
    rf"(?:ignored|disregarded|stricken|taken out|{_DELETE})"
)
_WORDING = r"(?:the )?(?:correct(?:ed)?|proper|right|new|revised|intended) (?:wording|text|reading|version)"
_ADD = r"(?:add|insert|append)(?:ed)?"
_IS = r"(?:is|are|was|has been|should be|must be|is hereby|is now)"
_SHOULD = (
    r"(?:(?:should|must|ought to) (?:now |instead |actually |really )?(?:read|say|state|be)|now reads?|s/b)"
)
_FOLLOWING = (
    r"(?: (?:the following|as follows|this)(?: (?:new )?(?:text|wording|words|sentences?|paragraphs?))?)?"
)
_TO_READ = r"(?:(?:so (?:that )?it|to) (?:reads?|says?)|as follows|with|by|to|into)"
_UNIT = r"(?:sentence|paragraph|bullet(?: point)?|item|line|text|note|example|exception|rule|case|section)s?"
_INSTEAD = (
    r"(?:,? and|[.;,])? (?:(?:is |then )?replaced?(?: it| them)? (?:with|by)|substitute"
    r"|(?:in its place|instead),? (?:add|insert|use|read))"
)
_SIDE = r"(?P<side>after|before|following|preceding|in front of)"
_EDGE = rf"(?:(?:at|to) (?:the )?(?:very )?(?P<edge>end|beginning|start)(?: of (?:{_PLACES}|{_CASE}))?)"

# What may stand beside the quoted words to say which are meant.
_QUALIFIER = (
    rf"(?:,? \(?(?:(?:(?:at|near) the (?:end|start|beginning) of|in|from|on|of) (?:{_PLACES}|{_CASE}|{_LINE})"
    rf"|(?:after|before|(?:that|which) follows|following|preceding) "
    rf"(?:the (?:word |number )?)?(?:{QUOTE}|\d{{1,4}}\b)"
    r"|twice|thrice|(?:two|three|four) times|(?:in )?(?:both|all|two|three) (?:places|instances|cases|times)"
    rf"|throughout(?: {_CASE})?|everywhere|wherever it (?:appears|occurs))\)?){{0,3}}"
)


def _quoted(name: str) -> str:
    return rf"{_NOUN}(?P<{name}>«{QUOTE}»){_NOUN_AFTER}"


def _value(name: str) -> str:
    return rf"{_NOUN}(?:(?P<{name}>{QUOTE}){_NOUN_AFTER}|{_FIGURE.format(name)})"


# New text is quoted, or else runs from a colon or a line end to the end of the entry.
_TEXT = (
    rf"{_FOLLOWING}(?:~(?P<new>{QUOTE})(?![ ]?[a-z]\w* (?!{QUOTE})|\w)|(?:[ ]?[:–—]"
    rf"|\.?(?=\n))\s?(?P<rest>)(?=\S))"
)
_PAIR = rf"(?:from )?{_value('old')}{_QUALIFIER},? «{_TO_READ}~{_value('new')}»{_QUALIFIER}"
_ANCHOR = rf"«{_SIDE} (?:{_NOUN}(?P<old>{QUOTE}){_NOUN_AFTER}|{_PLACES})»{_QUALIFIER}"
_WHAT = (
    rf"(?: (?:an? |the )?(?:following )?(?:new |final |last )?(?P<unit>{_UNIT}"
    rf"|{PLACE})(?!\w)(?: (?:reading|that reads))?)?"
)


_KEY = re.compile("«(.*?)»")


@cache
def _compile(pattern: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    return re.compile(_KEY.sub(r"\1", pattern).replace("~", r"[\s:,–—]{0,3}"), flags)


_PHRASES: tuple[tuple[Sense, str], ...] = (
    ("replace", rf"«(?:{_CHANGE}):? »{_PAIR}"),
    ("replace", rf"(?:{_CHANGE})« the (?:cross-)?reference »{_PAIR}"),
    ("replace", rf"{_value('old')}« is (?:wrong|incorrect|a typo|a misprint|in error)»[.,;:]? "
                rf"(?:and |it |this ){_SHOULD}(?: to)?~{_value('new')}"),
    ("replace", rf"«substitute »{_value('new')} for {_value('old')}{_QUALIFIER}"),
    ("replace", rf"for {_quoted('old')}{_QUALIFIER},?« (?:read|substitute) »{_quoted('new')}"),
    ("replace", rf"«(?:{_DELETE}) »{_quoted('old')}{_QUALIFIER}(?:{_INSTEAD}|,? and insert)"
                rf"~{_quoted('new')}(?: instead| in its place)?"
                r"(?! (?:after|before|at)\b)"),
    ("replace", rf"{_value('old')}{_QUALIFIER},? «(?:{_SHOULD}(?: to)?|{_IS} (?:{_CHANGE}) {_TO_READ}|becomes"
                rf"|should be (?:{_CHANGE}) {_TO_READ}|-{{1,2}}>|=>|→)~{_value('new')}»{_QUALIFIER}"),
    ("replace", rf"«{_SHOULD}(?: to)?~{_value('new')}»,? \(?(?:and )?(?:not|instead of|rather than|vice)"
                rf" (?:to )?{_value('old')}\)?"),
    ("replace", rf"(?:where (?:it|{_CASE}) |(?:currently|presently|now) )?«(?:reads|says|states)»"
                rf"~{_quoted('old')}[.,;]?\s(?:but )?(?:(?:it|this) )?"
                rf"(?:{_SHOULD}|(?:{_CHANGE})(?: it| this)? {_TO_READ}|read)~{_quoted('new')}"),
    ("replace", rf"«instead of »{_quoted('old')},? (?:(?:it|this) )?(?:{_SHOULD}|read|use)~{_quoted('new')}"),
    ("replace", rf"{_quoted('old')}« is (?:a typo|a misprint|an error) for »{_quoted('new')}"),
    ("replace", rf"(?:use|read) {_quoted('new')},?« (?:instead of|in place of|rather than) »{_quoted('old')}"
                rf"{_QUALIFIER}"),
    ("replace", rf"{_quoted('new')}« replaces »{_quoted('old')}{_QUALIFIER}"),
    ("replace", rf"{_quoted('old')}{_QUALIFIER} «(?:{_IS} (?:{_DELETE}){_INSTEAD}"
                rf"|changed to|replaced (?:by|with))»~{_quoted('new')}{_QUALIFIER}"),
    ("delete", rf"«(?:{_DELETE})»~{_quoted('old')}{_QUALIFIER}"),
    ("delete", rf"{_quoted('old')}{_QUALIFIER},? (?!was omitted)"
               rf"«(?:{_IS} (?:{_DELETE})|{_IGNORED}|should not be there)»{_QUALIFIER}"),
    ("delete", rf"«(?:ignore|disregard) »(?=the ){_quoted('old')}(?<!{QUOTE}){_QUALIFIER}"),
    ("rewrite", rf"«{_WORDING}» (?:of|for) (?:{_PLACES}|{_CASE})(?: (?:is|are|reads|{_SHOULD}))?{_TEXT}"),
    ("restate", rf"«{_WORDING}»(?: (?:is|reads|{_SHOULD}))?{_TEXT}"),
    ("rewrite", rf"«(?:{_DELETE})»(?: {_PLACES}| {_CASE})?{_WHOLLY}«{_INSTEAD}»{_TEXT}"),
    ("rewrite", rf"(?:{_PLACES}|{_CASE}) {_IS} «(?:{_DELETE})»{_WHOLLY}«{_INSTEAD}»{_TEXT}"),
    ("rewrite", rf"«(?:{_CHANGE})(?: {_PLACES}| {_CASE})»{_WHOLLY} {_TO_READ}{_TEXT}"),
    ("rewrite", rf"«(?:{_PLACES}|{_CASE}) »«(?:{_SHOULD}|(?:{_IS} )?(?:{_CHANGE}"
                rf"|rewritten){_WHOLLY} {_TO_READ})»{_TEXT}"),
    ("rewrite", rf"(?:{_IS} )?«(?:replaced?|rewrite|rewritten){_WHOLLY} {_TO_READ}»{_TEXT}"),
    ("restate", rf"«(?:{_SHOULD}|(?:{_IS} )?(?:{_CHANGE}) {_TO_READ})»{_TEXT}"),
    ("strike", rf"«(?:{_DELETE}|ignore|disregard) (?:{_PLACES}|{_CASE})»{_WHOLLY}"),
    ("strike", rf"«(?:{_PLACES}|{_CASE}) »{_IS} «(?:{_DELETE})»{_WHOLLY}"),
    ("strike", rf"(?:{_PLACES}|{_CASE}) «(?:{_IGNORED}|no longer applies)»(?=\.|$)"),
    ("strike", rf"(?:{_IS} )?«deleted?»{_WHOLLY}(?=\.|$)"),
    ("insert", rf"(?:{_ADD}) {_quoted('new')}« between »{_quoted('old')} and (?P<next>{QUOTE}){_QUALIFIER}"),
    ("insert", rf"(?:{_ADD}) {_quoted('new')},? (?:(?:just|immediately|directly) )?{_ANCHOR}"),
    ("insert", rf"{_quoted('new')} «(?:{_IS} (?:{_ADD}|missing|omitted)|belongs|goes)» {_ANCHOR}"),
    ("insert", rf"{_ANCHOR},? (?:{_ADD}){_WHAT}(?: the (?:words?|phrase))?{_TEXT}"),
    ("insert", rf"(?:{_ADD}){_FOLLOWING}{_WHAT},? {_ANCHOR}{_TEXT}"),
    ("add", rf"«(?:{_ADD})» {_quoted('new')} (?:{_EDGE}|to {_PLACES})"),
    ("add", rf"«the following(?: (?P<unit>{_UNIT}))? (?:{_IS}|were) »(?:{_ADD}"
            rf"|(?:accidentally |inadvertently )?(?:omitted|left out))"
            rf"(?: {_EDGE}| (?:to|from) {_CASE})?{_TEXT}"),
    ("add", rf"«{_EDGE},? (?:{_ADD})»{_WHAT}{_TEXT}"),
    ("add", rf"«(?:{_ADD})»{_FOLLOWING}{_WHAT}(?: {_EDGE}| to (?:{_PLACES}|{_CASE}|the list))?{_TEXT}"),
    ("add", rf"«(?:{_ADD})»(?: back)? {_quoted('new')}{_QUALIFIER}"),
    # An editor's doings that cannot be repeated from their description.
    ("vague", r"(?:changed|added|removed|deleted|replaced|moved|switched|swapped|rewrote|re-?arranged"
              r"|reworded|renumber(?:ed)?|capit[ao]li[sz]ed?|bolded|itali[cs]i[sz]ed?)\b"),
    ("vague", rf"(?:{_CHANGE}|{_DELETE}|{_ADD}|move|swap|transpose) (?:[\w-]{{1,20}} ){{0,3}}"
              rf"(?:{QUOTE}(?! [a-z]{{4}})|{PLACE}|(?:words?|sentences?|references?|comma|everything)\b)"),
)  # fmt: skip
_KEYS = [sorted(_KEY.findall(pattern), key=len) for _, pattern in _PHRASES]

_AND = r"(?:[,;]? and|[,;]) (?:also )?"
_AGAIN: dict[Sense, str] = {
    "replace": rf"(?:{_AND}| (?={QUOTE})){_PAIR}",
    "delete": rf"{_AND}{_quoted('old')}{_QUALIFIER}(?! (?:to|should|with) (?:{QUOTE}|read|be))",
    "add": rf"{_AND}{_quoted('new')}{_QUALIFIER}",
}

CUE = _compile(
    rf"\b(?:{_CHANGE}|{_DELETE}|{_ADD}|proper|wording|missing|left out|belongs"
    r"|goes (?:after|before)|should|must read"
    rf"|ought|s/b|(?:typo|misprint|error) for|instead of|in place of|rather than|no longer"
    rf"|now reads?|substitute|read|becomes|ignored?|disregard"
    r"|moved?|switched|swap(?:ped)?|transpose|rewr\w{3,5}|re-?arranged|renumber|capit|bolded|itali)|->|=>|→"
)
"""A text without one of these words holds no instruction."""


def phrases_for(text: str) -> list[tuple[Sense, re.Pattern[str]]]:
    """The phrases that may be in this text, in their order."""
    lowered = text.lower()  # much quicker to search than with IGNORECASE
    holds = cache(lambda key: _compile(key, re.NOFLAG).search(lowered) is not None)
    return [
        (sense, _compile(pattern))
        for (sense, pattern), keys in zip(_PHRASES, _KEYS, strict=True)
        if all(map(holds, keys))
    ]


def continued(sense: Sense, text: str, at: int) -> re.Match[str] | None:
    """An instruction that goes on from here without repeating its verb."""
    return _compile(_AGAIN[sense]).match(text, at) if sense in _AGAIN else None
