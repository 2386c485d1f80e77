"""Whether another game in the library would answer a question that this one does not."""

from contextlib import suppress

from assistant.answer.ask import Asker
from assistant.wording import plain
from rules_index.errors import UmpireError
from rules_index.library import Game, Library
from rules_index.search.index import open_index, stored_stems
from rules_index.search.words import SMALL_TALK, stem, words

_SEARCHED = 2
_WORDS_KNOWN = 0.75


def other_games(library: Library, asker: Asker, question: str) -> list[str]:
    """The titles of the games to suggest.

    Only a game that uses a word of the question which this one lacks, and most of the others, is
    searched, and on keywords alone: so a hundred games cost a hundred short word lists.
    """
    asked = {stem(word) for word in words(plain(question)) if word not in SMALL_TALK and word.isalpha()}
    strange = set(map(stem, asker.strange_words(question)))
    if not strange:
        return []
    likely = []
    for info in library.games():
        theirs = stored_stems(library.layout.cache / info.game)
        if theirs is None and info.bundled:  # any other was indexed when it was added
            theirs = _stems(library.open(info.game))
        known = {word for word in asked if f" {word} " in (theirs or "")}
        if known & strange and len(known) >= _WORDS_KNOWN * len(asked):
            # Of two games that know as many of the words, the shorter is less likely to by chance.
            likely.append((-len(known), len(theirs or ""), info.game))
    titles = []
    for *_, slug in sorted(likely)[:_SEARCHED]:
        with suppress(UmpireError):
            other = library.open(slug)
            if Asker(other).could_answer(question):
                titles.append(other.title)
    return titles


def _stems(game: Game) -> str:
    with suppress(UmpireError):
        return stored_stems(game.cache) or open_index(game.cache, game.rulebook()).stems
    return ""
