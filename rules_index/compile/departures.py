"""Exceptions that a case states in words, with no number to say which rule is on the other side."""

import re
from collections.abc import Iterator, Sequence

from rules_index.compile.patterns import Phrase
from rules_index.compile.precedence_words import BEATEN, BEATS, PRECEDENCE_CUE
from rules_index.compile.relations import lead_in_to_exceptions
from rules_index.model.rulebook import Case, Departure
from rules_index.parse.sentences import sentences

_CUE = re.compile(
    r"except|exc\b|unless|instead|in place of|in lieu|rather than|unlike|ignor|regardless|despite|notwith"
    rf"|other than|exempt|not subject|not appl|replace|differen|{PRECEDENCE_CUE}"
)
_LONGEST = 600
_NAME = r"(?P<words>[^.,;:()]{3,140}?)"
_NAME_ENDS = r"(?= (?:and|but|when|if|while|during|because|so)\b|\s?[.,;:()—–]|$)"
_BUT = r"""(?:except\b|with (?:the following|these|one|two|three|a few|some|the) (?:\w+ )?
    (?:exception|change|modification|difference))"""
_AS = r"""\b(?:follows?|uses?|(?:the )?same (?:\w+ ){0,2}as|identical(?:ly)? to|(?:just |exactly )?like|
    (?:exactly|just|treated|resolved|conducted|handled|played|done) (?:\w+ly )?as|
    according to|as (?:in|for|per))"""
# "A Raid is fought just like a Battle. The only difference is..."
_BORROWS = Phrase(rf"{_AS} {_NAME}{_NAME_ENDS}")
_THE_EXCEPTION = Phrase(r"(?:the|there (?:is|are)) (?:only|one|sole|two|three) (?:exception|difference)")
_DEPARTS = (
    # "A Raid follows the rules of Combat, except as follows."
    Phrase(rf"{_AS} {_NAME}(?: \([^()]*\))?(?:,[^.;:]{{0,40}}?)?,? \(?{_BUT}"),
    # "The rules for Combat apply, except that..."
    Phrase(rf"^{_NAME} (?:also |still )?appl(?:y|ies)\b[^.;:]{{0,40}}?,? {_BUT}"),
    # "This is an exception to the rule that guns never ford."
    Phrase(r"\b(?<!no )exceptions? to (?!th(?:is|ese)\b|the (?:rule )?above)(?P<words>[^.;:()]{3,120})"),
    # "Guides ignore the Stacking limits."
    Phrase(rf"""(?<!not )(?<!never )(?<!n't )(?<!n’t )\b(?:instead of|in (?:place|lieu) of|unlike|
        ignor(?:es?|ing)|regardless of(?! (?:wh|how|the number))|despite|notwithstanding|
        exempt from|not subject to|{BEATS}|replaces)
        [ ]{_NAME}{_NAME_ENDS}"""),
    # "The Stacking limits do not apply to guides."
    Phrase(rf"(?:^|, ){_NAME} (?:do|does)(?: not|n['’]t) apply\b"),
)  # fmt: skip
_BORROWING = _DEPARTS[:2]
_OTHERWISE = Phrase(r"""\b(?:except|unless|save) (?:as |where |when |if )?
    (?:\w+ly )?(?:otherwise )?(?:\w+ly )?
    (?:noted|stated|specified|indicated|described|provided|listed|modified|amended|detailed|given|explained)
    (?: otherwise)?(?: (?P<below>below|in the following|later|hereafter))?
    (?! (?:in|by|on|under|for|above)\b)""")
_BELOW = Phrase(r"""\b(?:except as follows|except for the following|
    exceptions? (?:\w+ ){0,2}(?:below|follows?)|following (?:\w+ )?exceptions?)\b""")
_OPENS = Phrase(rf"""\b(?:(?P<label>exceptions?|exc)\.? ?[:–—]|
    (?:the|one) (?:only |sole )?exceptions? (?:to this (?:rule )?)?(?:is|are)|
    with the (?:\w+ )?exceptions? of|
    except(?: for)?:?|(?P<unless>unless)|other than|{BEATEN})[ ](?P<words>[^.]*(?:\.\d[^.]*)*)""")
_FINITE_VERB = Phrase(
    r"\b(?:is|are|may|must|can|cannot|will|do|does|has|have|was|were|never|that|it|they|if|when)\b"
)
_ITEM_ENDS = re.compile(r"[,;:()\[\]]| and | or ")


def find_departures(cases: Sequence[Case]) -> dict[str, tuple[Departure, ...]]:
    """By the id of the case, for those that have any."""
    return {case.id: found for case in cases if (found := tuple(_of_case(case)))}


def _of_case(case: Case) -> Iterator[Departure]:
    lead_in = ""
    for paragraph in case.paragraphs or ():
        if paragraph.role == "item" and lead_in:
            yield from _exceptions_in(paragraph.text, f"{lead_in} … {paragraph.text}", label=True)
        elif paragraph.role in ("rule", "item", "note"):
            lead_in = lead_in_to_exceptions(paragraph.text) if paragraph.role != "item" else ""
            lead_in = "" if any(pattern.search(lead_in) for pattern in _BORROWING) else lead_in
            if _CUE.search(paragraph.text.lower()):
                yield from _of_paragraph([sentence[:_LONGEST] for sentence in sentences(paragraph.text)])


def _of_paragraph(said: Sequence[str]) -> Iterator[Departure]:
    for at, sentence in enumerate(said):
        if not _CUE.search(sentence.lower()):
            continue
        before = said[max(at - 2, 0) : at] if _THE_EXCEPTION.match(sentence) else ()
        if borrows := next(filter(None, map(_BORROWS.search, before)), None):
            yield Departure("departs", borrows["words"], f"{borrows.string} … {sentence}")
        else:
            yield from _of_sentence(sentence)


def _of_sentence(sentence: str) -> Iterator[Departure]:
    departs = [(pattern, found) for pattern in _DEPARTS for found in pattern.finditer(sentence)]
    yield from (Departure("departs", found["words"], sentence) for _, found in departs)
    otherwise = _OTHERWISE.search(sentence)
    if _BELOW.search(sentence) or lead_in_to_exceptions(sentence) or (otherwise and otherwise["below"]):
        yield Departure("below", sentence, sentence)
    elif otherwise:
        yield Departure("elsewhere", sentence[: otherwise.start()] + sentence[otherwise.end() :], sentence)
    if otherwise or any(pattern in _BORROWING for pattern, _ in departs):
        return
    for opener in _OPENS.finditer(sentence):
        words = opener["words"]
        if opener["unless"]:
            yield Departure("restates", words, sentence)
        else:
            # "Except in Fog, units may fire": the comma has ended the exception.
            fronted = not opener.start() and not opener["label"]
            yield from _exceptions_in(
                words.partition(", ")[0] if fronted else words, sentence, bool(opener["label"])
            )


def _exceptions_in(words: str, quote: str, label: bool) -> Iterator[Departure]:
    """An exception told in full; and each that is only named, before any verb or a title's colon."""
    yield Departure("restates", words, quote)
    named = words.partition(": ")[0] if label else words
    for item in _ITEM_ENDS.split(named):
        if _FINITE_VERB.search(item):
            return
        if len(item.strip()) > 2:
            yield Departure("names", item.strip(), quote)
