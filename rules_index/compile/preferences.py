"""Statements that one part of a game is right and another wrong, such as the rules and a chart."""

import re
from collections.abc import Iterator, Sequence

from rules_index.compile.patterns import Phrase
from rules_index.compile.precedence_words import BEATS, PRECEDENCE_CUE, PREVAILS
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Case
from rules_index.model.ruling import Preference, Ruling
from rules_index.parse.sentences import split_sentences

CHART = re.compile(
    r"\b(?:charts?|tables?|maps?|mapsheet|sheets?|cards?|aids?|tracks?|schedules?|counters?|displays?|record"
    r"|summary|(?-i:[A-Z]*CRT|TEC))\b",
    re.I,
)
_THING = re.compile(rf"{CHART.pattern}|\b(?:rules?|rulebook|playbook|examples?)\b|\b\d{{1,3}}\.\d", re.I)
_CUE = re.compile(rf"correct|right|wrong|in error|{PRECEDENCE_CUE}")
_WORDS = r"(?:[\w'’&-]+(?:\.\d+)* ){0,11}?[\w'’&-]+(?:\.\d+)*"
_STOP = (
    r"(?= (?:where(?:ver)?|when(?:ever)?|that|which|if|as|for|in (?:all|any|case|the event))\b"
    r"|[,;:(]|\.(?!\d)|$)"
)
_RIGHT = Phrase(
    rf"(?:^|[;:,] | but | then )(?P<right>{_WORDS})(?: \([^()]{{1,20}}\))? (?:(?:always|shall|will) )?"
    r"(?:(?P<correct>(?:is|are|ha(?:s|ve) it) (?:the )?(?:correct|right)(?: ones?)?"
    r"(?=[,;.:]|$| (?:as|and|not|on|for|in|about|where|when|but|here)\b))"
    rf"|(?P<over>{BEATS}) |{PREVAILS}\b)"
)
_USE = Phrase(rf"(?:^|[;:,] )(?:use|follow|go by) (?P<right>{_WORDS}){_STOP}")
_OBJECT = Phrase(rf"(?P<wrong>{_WORDS}){_STOP}")
_NOT = Phrase(rf"\b(?:not|rather than) (?P<wrong>{_WORDS}){_STOP}")
_WRONG = Phrase(
    rf"(?:^|[;:,] | and | but )(?P<wrong>{_WORDS}) (?:is|are) (?:\w+ )??(?<!not )"
    r"(?:wrong|incorrect|in error|misleading|misprinted|mistaken|erroneous|out of date)\b"
)
_DISREGARD = Phrase(rf"\b(?:disregard|ignore) (?P<wrong>{_WORDS}){_STOP}")
_CLASH = Phrase(
    rf"(?:between ({_WORDS}) and ({_WORDS})"
    rf"|\b(?:if|when|where|whenever|should) ({_WORDS}) "
    rf"(?:(?:directly )?contradicts?|(?:conflicts?|disagrees?|is in conflict) with|differs? from) ({_WORDS})"
    rf"|\b(?:if|when|where|whenever) ({_WORDS}) and ({_WORDS}) (?:conflict|disagree|differ))[,;]"
)
_LEAD = Phrase(
    r"(?:(?:however|only|but|and|note|that|the|an?|any|all|these|this|those)\b ?"
    r"|(?:text|wording|information|instances?|entry|entries) (?:printed )?(?:on|in|of) )+"
)
_VAGUE = Phrase(r"(?:this|these|that|it)(?: \w+)?$|.*\b(?:not|never|no|may|can|must|if|player's|who)\b")
_NAMED = Phrase(
    rf"(?:(?-i:[A-Z])[a-z]+ |player ){{0,3}}{CHART.pattern}(?: {CHART.pattern})?|\brules?\b|\b\d+\.[\d.]*\d"
)
_LONGEST = 600


def find_preferences(
    cases: Sequence[Case], amendments: Sequence[Amendment], rulings: Sequence[Ruling]
) -> Iterator[Preference]:
    """Every such statement in play: those of errata and rulings first, in the order given."""
    amended = {entry.id: case.id for case in cases for entry in case.amendments}
    ruled = {ruling.id: case.id for case in reversed(cases) for ruling in case.rulings}
    for entry in amendments:
        for found in _stated(entry.text, entry.subject) if entry.in_play else ():
            yield Preference(*found, entry.source, amended.get(entry.id), entry.id not in amended)
    for ruling in rulings:
        for found in _stated(ruling.answer, ruling.question) if ruling.stands else ():
            yield Preference(
                *found, ruling.source, ruled.get(ruling.id), ruling.id not in ruled, ruling.question
            )
    for case in cases:
        for paragraph in (case.paragraphs or ()) if case.in_play else ():
            for right, wrong, quote in _stated(paragraph.text) if paragraph.role != "example" else ():
                if not any(quote in entry.text for entry in case.amendments):
                    yield Preference(right, wrong, quote, case.source, case.id)


def _stated(text: str, subject: str = "") -> Iterator[tuple[str, str, str]]:
    """What is called right, what wrong, and in which words. A heading or question may name the loser."""
    if not _CUE.search(text.lower()):
        return
    spans = split_sentences(text)
    sentences = [text[start:end][:_LONGEST] for start, end in spans]
    for place, sentence in enumerate(sentences):
        said = _RIGHT.search(sentence) or _USE.search(sentence)
        if not said or sentence.endswith("?") or not (right := _thing(said["right"])):
            continue
        first = last = place
        wrong = _loser(sentence, said, right)
        for near in (place + 1, place - 1) if not said.groupdict().get("over") else ():
            if not wrong and 0 <= near < len(sentences) and (wrong := _faulted(sentences[near], said)):
                first, last = min(place, near), max(place, near)
        if not wrong and said.groupdict().get("correct"):
            wrong = _other_in(subject, right)
        if wrong and wrong.lower() != right.lower() and _tells_apart(right, wrong, said):
            yield right, wrong, text[spans[first][0] : spans[last][1]]


def _loser(sentence: str, said: re.Match[str], right: str) -> str:
    if said.groupdict().get("over"):
        found = _OBJECT.match(sentence, said.end())
        loser = _thing(found["wrong"]) if found else ""
        if loser or not (clash := _CLASH.search(sentence)):
            return loser
    if clash := _CLASH.search(sentence):
        things = [_thing(words) for words in clash.groups() if words]
        others = [words for words in things if _kind(words) != _kind(right)]
        return others[0] if len(others) == 1 else ""
    if said.groupdict().get("correct") and (found := _NOT.search(sentence, said.end())):
        return _thing(found["wrong"])
    return _faulted(sentence, said)


def _other_in(subject: str, right: str) -> str:
    """The one other thing that a heading or a question speaks of."""
    things = {_kind(found[0]): _thing(found[0]) for found in _NAMED.finditer(subject[:_LONGEST])}
    things.pop(_kind(right), None)
    return things.popitem()[1] if len(things) == 1 else ""


def _faulted(sentence: str, said: re.Match[str]) -> str:
    """What a sentence calls wrong. "Use this table; ignore that one" is only a rule of play."""
    found = _WRONG.search(sentence) or (
        _DISREGARD.search(sentence) if "correct" in said.groupdict() else None
    )
    return _thing(found["wrong"]) if found else ""


def _thing(words: str) -> str:
    """The words without their article, if they name a rule or a component."""
    if not _THING.search(words) or (
        _VAGUE.match(words) and not re.fullmatch(r"(?i)these rules|this rulebook", words)
    ):
        return ""
    lead = _LEAD.match(words)
    return words[lead.end() if lead else 0 :].strip()


def _kind(words: str) -> str:
    if book := re.search(r"(?i)exclusive|standard|series|scenario|specific|example", words):
        return book[0].lower()
    found = CHART.search(words)
    return found[0].lower().removesuffix("s") if found else "rules"


def _tells_apart(right: str, wrong: str, said: re.Match[str]) -> bool:
    """One case over another is a reference's business, and one card over another a rule of play."""
    kinds = {_kind(right), _kind(wrong)}
    return len(kinds) > 1 or (kinds != {"rules"} and bool(said.groupdict().get("correct")))
