"""The strongest basis: someone with the authority has been asked about these two cases, and has answered."""

import re
from collections.abc import Iterator

from msgspec import Struct

from assistant.answer.conflict.sides import Decision, Pair, house_evidence, house_layer, names
from assistant.answer.results import Evidence
from rules_index.compile.patterns import Phrase
from rules_index.compile.relations import is_unsure, mentions, rankings
from rules_index.model.number import loose_key
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.ruling import Ruling
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import sentences

_CLASH = r"(?:conflict|contradict|inconsisten|discrepanc|clash|at odds)"
_AGREE = re.compile(
    rf"""(?:\b(?:no|not|never|neither)\b|n['’]t\b)
        (?:\s(?:appear|seem|see|think|believe|really|actually|real|actual|to|be|an?|any|in|there|is|they|these)){{0,5}}
        \s{_CLASH}
      | \bboth\s(?:(?:rules|cases)\s)?(?:apply|are\s(?:correct|right))\b
      | ^both(?:\sare)?[.!]
      | \bare\s(?:(?:quite|fully|perfectly)\s)?(?:consistent|compatible)\b""",
    re.I | re.X,
)
_ASKS_IF_THEY_CLASH = Phrase(
    rf"(?:do|does|is|are)\b(?!n)(?:(?!\b(?:not|or)\b).){{0,80}}\b{_CLASH}.{{0,80}}\?$"
)
_PLAIN_NO = re.compile(r"(?:no|not at all)(?:[.,!]|$)", re.I)
_PLAIN_YES = Phrase(r"(?:yes|correct)(?:, it (?:does|is))?(?:[.!]|$)")
_CLAIM = r"(?P<claim>(?:(?! or ).){1,200})"
_DOES = Phrase(rf"(?:so,? )?do(?:es)? {_CLAIM}\?$")
_IS = Phrase(rf"(?:so,? )?is (?:rule |case )?(?P<subject>\S+) {_CLAIM}\?$")
_RIGHT = Phrase(rf"{_CLAIM}, (?:right|correct)\?$")
_ASKS_WINNER = Phrase(
    r"\bwhich (?:one |rule |case )?(?:wins|prevails|applies|governs|is (?:correct|right)"
    r"|(?:takes|has) (?:precedence|priority))"
)
_BARE_CHOICE = Phrase(
    r"(?:the (?P<which>former|latter)|(?:rule |case )?(?P<number>\S+?))(?: applies| does)?\.?$"
)
# "I don't think they conflict" is how a designer says that they do not.
_MODESTLY_AGREES = Phrase(rf"(?:I|we) (?:do not |don['’]t )?think (?:\S+ ){{1,6}}{_CLASH}\w*\.")
_TWO_WAYS = Phrase(r"\b(?:other way (?:a?round)|vice versa|the (?:reverse|opposite)|(?:it|that) depends)\b")
_DOUBTED = re.compile(r"\b(?:if|unless|whether|when)\b|\?$", re.I)
_ASKS_WHICH = Phrase(rf"\b(?:{_CLASH}|which\b|precedence|overrid|super[sc]ed|\bvs\b|versus|\bbut\b|however)")
_CHOSEN = Phrase(
    r"[)\]]? (?:(?:is|are) (?:the )?(?:correct|right)\b|wins|prevails|governs"
    r"|(?:takes|has) (?:precedence|priority))(?! over)"
)
_CHOOSE = Phrase(r"(?:^|[,;:] )(?:use|follow|go (?:by|with)|play by) (?:(?:rule|case|section) )?$")
_REJECTED = Phrase(
    r"[)\]]? (?:is|are) (?:simply )?(?:wrong|incorrect|in error|obsolete|an? (?:error|mistake))"
)
_REJECT = Phrase(r"(?:^|[,;:] )(?:ignore|disregard) (?:(?:rule|case|section) )?$")


class _Outcome(Struct, frozen=True):
    winner: int | None
    """None where the cases are said not to conflict."""


def by_ruling(rulebook: Rulebook, pair: Pair) -> Decision | None:
    """The house ruling, answer or clarification of the highest precedence that decides between the two."""
    ranks = {layer.id: rank for rank, layer in enumerate(rulebook.layers)}
    found = [*_house_rulings(rulebook, pair), *_answers(rulebook, pair), *_clarifications(rulebook, pair)]
    return min(found, key=lambda each: ranks.get(each[0], len(ranks)))[1] if found else None


def rulings_on_both(pair: Pair) -> list[Ruling]:
    second = {ruling.id for ruling in pair[1].rulings}
    return [ruling for ruling in pair[0].rulings if ruling.id in second]


def ruling_evidence(ruling: Ruling) -> Evidence:
    return Evidence(ruling.answer, next(iter(ruling.cases), None), ruling.source, ruling.question)


def says_no_conflict(text: str) -> bool:
    return bool(_AGREE.search(text))


def may_decide(question: str, answer: str) -> bool:
    """A quick test, which spares trying every pair of the cases that a ruling names."""
    return says_no_conflict(answer) or bool(
        _ASKS_WHICH.search(question) or _ranked(answer) or _confirmed(question, answer)
    )


def _house_rulings(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[str, Decision]]:
    ids, called = [case.id for case in pair], names(pair)
    for placed in reversed(rulebook.notes):
        note = placed.note
        if note.kind != "house" or not placed.in_play or not set(placed.cases) <= set(ids):
            continue
        on_both = set(placed.cases) == set(ids)
        if note.winner is None or not on_both:
            # A house rule on one case decides only if its words weigh the two.
            outcome = _Reader(rulebook, pair).outcome("Which?" * on_both, note.text, () if on_both else ("",))
            if not outcome and not on_both:
                continue
            winner = outcome.winner if outcome else None
        else:
            winner = ids.index(placed.cases[note.winner] or "")
        if winner is None:
            summary = f"Your house ruling says how {called[0]} and {called[1]} are played together."
        else:
            summary = f"By your house ruling, {called[winner]} prevails over {called[1 - winner]}."
        yield (
            house_layer(rulebook),
            Decision("ruling", winner, summary, (house_evidence(rulebook, note, pair[0]),)),
        )


def _answers(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[str, Decision]]:
    shared = rulings_on_both(pair)
    for ruling in shared:
        if outcome := _Reader(rulebook, pair).outcome(ruling.question, ruling.answer, ruling.cases):
            thread = {ruling.id: ruling}
            for later in rulebook.rulings:
                if later.follows in thread:
                    thread[later.id] = later
            evidence = tuple(map(ruling_evidence, [*thread.values(), *shared]))
            yield ruling.source.document, _decision("A ruling", outcome, pair, evidence)


def _clarifications(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[str, Decision]]:
    """An erratum may say that its case and another agree. One that names a winner is a reference."""
    for case in pair:
        for entry in (entry for entry in case.amendments if says_no_conflict(entry.text)):
            numbers = (case.number or "", *(cited.number for cited in find_citations(entry.text)))
            outcome = _Reader(rulebook, pair).outcome("", entry.text, numbers)
            if outcome and outcome.winner is None:
                evidence = (Evidence(entry.text, case.number, entry.source),)
                yield entry.source.document, _decision("An erratum", outcome, pair, evidence)


def _decision(author: str, outcome: _Outcome, pair: Pair, evidence: tuple[Evidence, ...]) -> Decision:
    called, winner = names(pair), outcome.winner
    if winner is None:
        return Decision(
            "ruling", None, f"{author} says that {called[0]} and {called[1]} do not conflict.", evidence
        )
    return Decision("ruling", winner, f"{author} puts {called[winner]} over {called[1 - winner]}.", evidence)


def _ranked(text: str) -> list[tuple[list[str], list[str]]]:
    """The numbers that a text puts over others."""
    return [
        ([cited.number for cited in winner.citations], [cited.number for cited in loser.citations])
        for sentence in sentences(text)
        for winner, loser in rankings(sentence, mentions(sentence, find_citations(sentence)))
    ]


def _confirmed(question: str, answer: str) -> list[tuple[list[str], list[str]]]:
    """What "Yes." makes of a question that itself puts one number over another."""
    asked = ["", *sentences(question)][-1]
    found = _DOES.match(asked) or _IS.match(asked) or _RIGHT.match(asked)
    if not found or not _PLAIN_YES.match(answer):
        return []
    subject = found.groupdict().get("subject")
    return _ranked(f"{subject} is {found['claim']}" if subject else found["claim"])


class _Reader:
    """Reads an answer for what it says of one pair of cases. The question only tells what it is about."""

    def __init__(self, rulebook: Rulebook, pair: Pair) -> None:
        self._rulebook = rulebook
        self._pair = pair

    def outcome(self, question: str, answer: str, filed: tuple[str, ...] = ()) -> _Outcome | None:
        asked = [cited.number for cited in find_citations(question)]
        about_pair = self._is_pair(asked) or (
            len(set(asked)) < 2 and (not filed or self._is_pair([*filed, *asked]))
        )
        choosing = about_pair and _ASKS_WHICH.search(question)
        winners: set[int] = set()
        if _TWO_WAYS.search(answer):
            return None
        for sentence in sentences(answer):
            if is_unsure(sentence) and not _MODESTLY_AGREES.match(sentence):
                continue
            cited = [each.number for each in find_citations(sentence)]
            if (agreed := _AGREE.search(sentence)) and not _DOUBTED.search(
                sentence[: agreed.end()] + sentence[-1]
            ):
                sides = {self._side(number) for number in cited}
                if sides >= {0, 1} or (about_pair and None not in sides):
                    return _Outcome(None)
            if choosing and not _DOUBTED.search(sentence):
                winners.update(self._chosen(sentence))
        if about_pair and _ASKS_WINNER.search(question):
            winners.update(self._named_alone(answer, asked))
        for over, under in _ranked(answer) or _confirmed(question, answer):
            beaten = {self._side(number) for number in under}
            winners.update(side for side in map(self._side, over) if side is not None and 1 - side in beaten)
        if winners:
            return _Outcome(winners.pop()) if len(winners) == 1 else None
        denied = _PLAIN_NO.match(answer) and _ASKS_IF_THEY_CLASH.match(["", *sentences(question)][-1])
        return _Outcome(None) if about_pair and denied else None

    def _named_alone(self, answer: str, asked: list[str]) -> Iterator[int]:
        """An answer that is only a number, or "The latter."."""
        if choice := _BARE_CHOICE.match(answer):
            ends = dict(zip(("former", "latter"), asked, strict=True)) if len(asked) == 2 else {}
            number = choice["number"] or ends.get(choice["which"].lower())
            if number and (side := self._side(number)) is not None:
                yield side

    def _chosen(self, sentence: str) -> Iterator[int]:
        """The sides that a sentence picks without naming the other: "Use 5.4.", "5.1 is wrong."."""
        for mention in mentions(sentence, find_citations(sentence)):
            side = self._side(mention.citations[0].number)
            if side is None or len(mention.citations) > 1:
                continue
            if _CHOSEN.match(mention.after) or _CHOOSE.search(mention.before):
                yield side
            elif _REJECTED.match(mention.after) or _REJECT.search(mention.before):
                yield 1 - side

    def _is_pair(self, numbers: list[str]) -> bool:
        return {self._side(number) for number in numbers} == {0, 1}

    def _side(self, number: str) -> int | None:
        """Which side a number names: the case itself, else one of its sub-cases, else its parent."""
        exact = [loose_key(case.number or "") == loose_key(number) for case in self._pair]
        if any(exact):
            return None if all(exact) else exact.index(True)
        near = [
            any(self._akin(case, named) for named in self._rulebook.numbered(number)) for case in self._pair
        ]
        return near.index(True) if sum(near) == 1 else None

    @staticmethod
    def _akin(first: Case, second: Case) -> bool:
        return first.parent == second.id or second.parent == first.id
