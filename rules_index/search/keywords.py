"""Which windows hold a word or a phrase, and how strongly: SQLite's full-text index over stems."""

import math
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import closing

from rules_index.search.lexicon import Phrase

_HEADING_WEIGHT = 1.5
# FTS5 gives a phrase found in over half of the rows this weight, rather than a negative one.
_FTS_LEAST_IDF = 1e-6


def build_keywords(rows: Iterable[tuple[Phrase, Phrase]]) -> bytes:
    """The index of each window's heading and body, as the bytes of a database."""
    with closing(sqlite3.connect(":memory:")) as database:
        # The text arrives as stems, so the dot of a case number can be a letter without joining sentences.
        database.execute(
            "CREATE VIRTUAL TABLE windows USING fts5"
            "(heading, body, content='', tokenize=\"ascii tokenchars '.'\")"
        )
        database.executemany(
            "INSERT INTO windows(rowid, heading, body) VALUES (?, ?, ?)",
            ((at, " ".join(heading), " ".join(body)) for at, (heading, body) in enumerate(rows)),
        )
        database.commit()
        return database.serialize()


class Keywords:
    def __init__(self, stored: bytes, windows: int) -> None:
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.deserialize(stored)
        self._one_at_a_time = threading.Lock()
        self._windows = windows

    def __del__(self) -> None:
        self._database.close()

    def find(self, phrase: Phrase) -> dict[int, float]:
        """BM25 by window, less its weight for rarity: about 1 for one mention in a window of usual length."""
        quoted = '"' + " ".join(phrase).replace('"', " ") + '"'
        with self._one_at_a_time:
            rows = self._database.execute(
                "SELECT rowid, bm25(windows, ?, 1) FROM windows WHERE windows MATCH ?",
                (_HEADING_WEIGHT, quoted),
            ).fetchall()
        idf = max(math.log((self._windows - len(rows) + 0.5) / (len(rows) + 0.5)), _FTS_LEAST_IDF)
        return {window: -score / idf for window, score in rows}

    def rarity(self, mentions: int) -> float:
        """How much it tells of a window that it is one of so many."""
        return math.log(1 + (self._windows - mentions + 0.5) / (mentions + 0.5))
