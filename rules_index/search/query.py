"""A question, read: its spelling repaired, and each of its topics with the book's ways of putting it."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rules_index.parse.citations import find_citations
from rules_index.search.index import Index
from rules_index.search.lexicon import NEAR, SAME, Lexicon, Phrase
from rules_index.search.spelling import repair
from rules_index.search.words import SMALL_TALK, stem, stems, words

_TYPED_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_LONGEST_PHRASE = 4
_MOST_TOPICS = 40
_MOST_REPAIRS = 12
_BASIC_TOPICS = 3
_MOSTLY_UNKNOWN = 0.4
_PREAMBLE = re.compile(
    r"^(?:(?:(?:ok(?:ay)?|so|hey|wait|sorry|umpire|quick (?:question|one)|question)[,:]"
    r"|(?:(?:can|could) you )?(?:please )?remind me(?: again)?\b[,:]?"
    r"|i forget[,:]?|please\b,?) *[-–—]? *)+(?=\w)",
    re.IGNORECASE,
)
"""As in "Remind me, ..." and "OK, quick question: ..."."""


class Topic(Struct, frozen=True):
    """One word that the question is about."""

    word: str
    place: int
    wordings: dict[Phrase, float]
    """Those that the documents use, its own included, and how much each counts for it."""
    usual: Phrase
    """The commonest of the nearest of them."""
    weight: float
    """How rare it is in this game."""
    windows: dict[int, float]
    """Its BM25 score in each window that has it, in any wording."""


class Query(Struct, frozen=True):
    text: str
    """With its spelling repaired."""
    glossed: str
    """For the models: a word that the documents lack is followed by their own, and a name by its class."""
    repairs: tuple[tuple[str, str], ...]
    stems: Phrase
    topics: tuple[Topic, ...]
    contrasts: tuple[tuple[frozenset[Phrase], frozenset[Phrase]], ...]
    """Each side, date or weather that it names, in all its wordings, with the ones that it does not name."""
    numbers: tuple[str, ...]
    """The case numbers that it names."""

    @property
    def unknown(self) -> float:
        """How much of it, by the rarity of its words, the game does not have at all."""
        lacking = sum(topic.weight for topic in self.topics if not topic.wordings)
        return lacking / (sum(topic.weight for topic in self.topics) or 1.0)

    @property
    def has_unknown_subject(self) -> bool:
        """Whether the game does not know its subject, a plural in it, or much of what it says.

        "Can commandos retreat?" matches the rule on who can retreat in all but the word that matters.
        """
        return self.unknown >= _MOSTLY_UNKNOWN or any(
            not topic.wordings and topic.word.isalpha() and (at == 0 or topic.word.endswith("s"))
            for at, topic in enumerate(self.topics)
        )

    @property
    def is_basic(self) -> bool:
        """Whether it asks about a thing in general, as "what's the stacking limit?" does."""
        return len(self.topics) <= _BASIC_TOPICS and not self.numbers

    def without(self, unwanted: Container[str]) -> "Query":
        return replace(self, topics=tuple(topic for topic in self.topics if topic.word not in unwanted))


def without_preamble(question: str) -> str:
    """The question less the words in front that only ask for attention."""
    return _PREAMBLE.sub("", question.strip())


def read_question(question: str, index: Index, lexicon: Lexicon) -> Query:
    find = cache(index.keywords.find)
    repairs: dict[str, str] = {}

    def repaired(match: re.Match[str]) -> str:
        typed = match[0]
        word = "".join(words(typed))
        known = word in SMALL_TALK or word in lexicon.known_words or word in index.vocabulary
        if known or len(repairs) >= _MOST_REPAIRS or find((stem(word),)):
            return typed
        meant = repair(word, index.vocabulary, lexicon.known_words)
        return typed if meant == word else repairs.setdefault(typed, meant)

    text = _TYPED_WORD.sub(repaired, without_preamble(" ".join(question.split())))
    said, stemmed = words(text), stems(text)
    wordings: dict[int, dict[Phrase, float]] = {
        at: {(stemmed[at],): SAME} for at, word in enumerate(said) if word not in SMALL_TALK
    }
    plain = set(wordings)
    for start, end in _spans(len(said)):
        if others := {w: n for w, n in lexicon.other_wordings(stemmed[start:end]).items() if find(w)}:
            covered = [at for at in range(start, end) if at in plain]
            for at in covered or ([start] if end - start > 1 else []):
                own = wordings.setdefault(at, {stemmed[start:end]: SAME})
                own.update({wording: max(n, own.get(wording, 0)) for wording, n in others.items()})
    for at in plain:
        if kind := index.classes.get(said[at].removesuffix("'s")):
            wordings[at].setdefault(stems(kind), NEAR)

    topics: dict[str, Topic] = {}
    for at in sorted(wordings)[-_MOST_TOPICS:]:
        used = {wording: n for wording, n in wordings[at].items() if find(wording)}
        topics.setdefault(stemmed[at], _topic(said[at], at, used, {w: find(w) for w in used}, index))
    return Query(
        text,
        _gloss(text, topics.values(), index, lexicon),
        tuple(repairs.items()),
        stemmed,
        tuple(topics.values()),
        _contrasts(stemmed, lexicon),
        tuple(citation.number for citation in find_citations(text)),
    )


def _spans(length: int) -> Iterator[tuple[int, int]]:
    for start in range(length):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, length) + 1):
            yield start, end


def _topic(
    word: str, place: int, wordings: dict[Phrase, float], found: dict[Phrase, dict[int, float]], index: Index
) -> Topic:
    best = max(wordings.values(), default=SAME)
    mentions = {window for wording, n in wordings.items() if n == best for window in found[wording]}
    weight = index.keywords.rarity(max(len(mentions), 1))
    windows: dict[int, float] = {}
    counted = {}
    for wording, nearness in wordings.items():
        # A common word standing in for a rare one says no more than it would of itself.
        counted[wording] = nearness * min(1.0, index.keywords.rarity(len(found[wording])) / weight)
        for window, strength in found[wording].items():
            windows[window] = max(windows.get(window, 0), weight * counted[wording] * strength)
    usual = max(wordings, key=lambda wording: (wordings[wording], len(found[wording])), default=())
    return Topic(word, place, counted, usual, weight, windows)


def _gloss(text: str, topics: Iterable[Topic], index: Index, lexicon: Lexicon) -> str:
    said = f" {' '.join(stems(text))} "
    glosses: dict[str, str] = {}
    for topic in topics:
        lacking = topic.usual and (stem(topic.word),) not in topic.wordings and topic.word not in SMALL_TALK
        if lacking and f" {' '.join(topic.usual)} " not in said:
            said += f"{' '.join(topic.usual)} "
            one_word = index.spellings.get(topic.usual[0]) if len(topic.usual) == 1 else None
            glosses[topic.word] = one_word or lexicon.spelling[topic.usual]
        elif (kind := index.classes.get(topic.word)) and f" {stem(kind)} " not in said:
            glosses[topic.word] = kind

    def glossed(match: re.Match[str]) -> str:
        gloss = glosses.pop(match[0].lower(), None)
        return f"{match[0]} ({gloss})" if gloss else match[0]

    return _TYPED_WORD.sub(glossed, text)


def _contrasts(stemmed: Phrase, lexicon: Lexicon) -> tuple[tuple[frozenset[Phrase], frozenset[Phrase]], ...]:
    named = {
        phrase: frozenset({phrase, *lexicon.other_wordings(phrase)})
        for phrase in (stemmed[start:end] for start, end in _spans(len(stemmed)))
        if phrase in lexicon.rivals
    }
    meant = frozenset().union(*named.values())
    return tuple((wordings, frozenset(lexicon.rivals[phrase] - meant)) for phrase, wordings in named.items())
