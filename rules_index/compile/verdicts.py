"""What rulings, errata and house rules say about cases that may conflict, read once for every pair."""

import re
from collections.abc import Iterator, Sequence

from rules_index.compile.patterns import Phrase
from rules_index.compile.precedence_words import BEATS, CLASHES, PREVAILS
from rules_index.compile.relations import is_unsure, mentions, rankings
from rules_index.model.amendment import Amendment
from rules_index.model.notes import Note
from rules_index.model.ruling import Ranking, Ruling, StatedVerdict
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import sentences

_AGREE = Phrase(rf"""(?:\b(?:no|not|never|neither)\b|n['’]t\b)
    (?:\s(?:appear|seem|see|think|believe|really|actually|real|actual|to|be|an?|any|in|there|is|they|these)){{0,5}}
    \s{CLASHES}
    |\bboth (?:(?:rules|cases) )?(?:apply|are (?:correct|right))\b
    |^both(?: are)?[.!]
    |\bare (?:(?:quite|fully|perfectly) )?(?:consistent|compatible)\b""")
_ASKS_IF_THEY_CLASH = Phrase(
    rf"(?:do|does|is|are)\b(?!n)(?:(?!\b(?:not|or)\b).){{0,80}}\b{CLASHES}.{{0,80}}\?$"
)
_PLAIN_NO = re.compile(r"(?:no|not at all)(?:[.,!]|$)", re.I)
_PLAIN_YES = Phrase(r"(?:yes|correct)(?:, it (?:does|is))?(?:[.!]|$)")
_CLAIM = r"(?P<claim>(?:(?! or ).){1,200})"
_DOES = Phrase(rf"(?:so,? )?do(?:es)? {_CLAIM}\?$")
_IS = Phrase(rf"(?:so,? )?is (?:rule |case )?(?P<subject>\S+) {_CLAIM}\?$")
_RIGHT = Phrase(rf"{_CLAIM}, (?:right|correct)\?$")
_ASKS_WINNER = Phrase(rf"\bwhich (?:one |rule |case )?(?:{PREVAILS}|applies|is (?:correct|right))")
_BARE_CHOICE = Phrase(
    r"(?:the (?P<which>former|latter)|(?:rule |case )?(?P<number>\S+?))(?: applies| does)?\.?$"
)
# "I don't think they conflict" is how a designer says that they do not.
_MODESTLY_AGREES = Phrase(rf"(?:I|we) (?:do not |don['’]t )?think (?:\S+ ){{1,6}}{CLASHES}\w*\.")
_TWO_WAYS = Phrase(r"\b(?:other way (?:a?round)|vice versa|the (?:reverse|opposite)|(?:it|that) depends)\b")
_DOUBTED = re.compile(r"\b(?:if|unless|whether|when)\b|\?$", re.I)
_ASKS_WHICH = Phrase(rf"\b(?:{CLASHES}|which\b|precedence|{BEATS}|vs\b|versus|but\b|however)")
_CHOSEN = Phrase(rf"[)\]]? (?:(?:is|are) (?:the )?(?:correct|right)|{PREVAILS})\b(?! over)")
_CHOOSE = Phrase(r"(?:^|[,;:] )(?:use|follow|go (?:by|with)|play by) (?:(?:rule|case|section) )?$")
_REJECTED = Phrase(
    r"[)\]]? (?:is|are) (?:simply )?(?:wrong|incorrect|in error|obsolete|an? (?:error|mistake))"
)
_REJECT = Phrase(r"(?:^|[,;:] )(?:ignore|disregard) (?:(?:rule|case|section) )?$")


def find_verdicts(
    amendments: Sequence[Amendment], rulings: Sequence[Ruling], notes: Sequence[Note]
) -> dict[str, StatedVerdict]:
    """By id, for those that say anything of the kind. An erratum that names a winner is a reference."""
    found = {ruling.id: read_verdict(ruling.question, ruling.answer) for ruling in rulings}
    found |= {entry.id: read_verdict("", entry.text) for entry in amendments if _AGREE.search(entry.text)}
    for note in notes:
        if note.kind == "house":
            found[note.id] = read_verdict("Which?" if len(note.anchors) > 1 else "", note.text)
    return {id_: verdict for id_, verdict in found.items() if verdict != StatedVerdict(verdict.asked)}


def read_verdict(question: str, answer: str) -> StatedVerdict:
    """What an answer says about the cases in question. A guess, or a two-way answer, says nothing."""
    asked = _numbers(question)
    if _TWO_WAYS.search(answer):
        return StatedVerdict(asked)
    firm = [each for each in sentences(answer) if not is_unsure(each) or _MODESTLY_AGREES.match(each)]
    choosing = [each for each in firm if not _DOUBTED.search(each)] if _ASKS_WHICH.search(question) else []
    picks = [pick for sentence in choosing for pick in _picks(sentence)]
    alone = _named_alone(answer, asked) if _ASKS_WINNER.search(question) else ()
    last_asked = ["", *sentences(question)][-1]
    return StatedVerdict(
        asked,
        agreements=tuple(_numbers(sentence) for sentence in firm if _says_they_agree(sentence)),
        rankings=_ranked(answer) or _confirmed(last_asked, answer),
        chosen=(*(number for number, right in picks if right), *alone),
        rejected=tuple(number for number, right in picks if not right),
        denies_conflict=bool(_PLAIN_NO.match(answer) and _ASKS_IF_THEY_CLASH.match(last_asked)),
    )


def _numbers(text: str) -> tuple[str, ...]:
    return tuple(cited.number for cited in find_citations(text))


def _says_they_agree(sentence: str) -> bool:
    agreed = _AGREE.search(sentence)
    return bool(agreed and not _DOUBTED.search(sentence[: agreed.end()] + sentence[-1]))


def _ranked(text: str) -> tuple[Ranking, ...]:
    return tuple(
        Ranking(*(tuple(cited.number for cited in mention.citations) for mention in ranked))
        for sentence in sentences(text)
        for ranked in rankings(sentence, mentions(sentence, find_citations(sentence)))
    )


def _confirmed(asked: str, answer: str) -> tuple[Ranking, ...]:
    """What "Yes." makes of a question that itself puts one number over another."""
    found = _PLAIN_YES.match(answer) and (_DOES.match(asked) or _IS.match(asked) or _RIGHT.match(asked))
    if not found:
        return ()
    subject = found.groupdict().get("subject")
    return _ranked(f"{subject} is {found['claim']}" if subject else found["claim"])


def _named_alone(answer: str, asked: Sequence[str]) -> tuple[str, ...]:
    """The choice in an answer that is only a number, or "The latter."."""
    choice = _BARE_CHOICE.match(answer)
    if choice and choice["which"]:
        return (asked[choice["which"].lower() == "latter"],) if len(asked) == 2 else ()
    return (choice["number"],) if choice and any(map(str.isdigit, choice["number"])) else ()


def _picks(sentence: str) -> Iterator[tuple[str, bool]]:
    """Each number that a sentence calls right or wrong on its own: "Use 5.4.", "5.1 is wrong."."""
    for mention in mentions(sentence, find_citations(sentence)):
        if len(mention.citations) > 1:
            continue
        if _CHOSEN.match(mention.after) or _CHOOSE.search(mention.before):
            yield mention.citations[0].number, True
        elif _REJECTED.match(mention.after) or _REJECT.search(mention.before):
            yield mention.citations[0].number, False
