"""Turning texts into token ids, with a model's own tokenizer.

A Unigram tokenizer of 128,000 pieces takes most of a second and 90 MB to build. It can only ever choose
pieces that occur in the text, so it is given just those for each batch of texts, and its result is the same.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, TypeAlias

import msgspec
from tokenizers import Encoding, Tokenizer
from tokenizers.models import Unigram

_WHOLE = "tokenizer.json"
_VOCABULARY = "vocabulary.msgpack"
_WORDS_REMEMBERED = 4000

Text: TypeAlias = tuple[str] | tuple[str, str]
"""A text alone, or a question and a text."""
Settings: TypeAlias = dict[str, Any]
"""The contents of a tokenizer file."""
Piece: TypeAlias = tuple[int, str, float]
"""Its id, its text and its score."""


class Tokens(NamedTuple):
    ids: list[int]
    encoding: Encoding
    """For the offsets and the sides. Its own ids may not be the model's."""


class Vocabulary(msgspec.Struct, frozen=True):
    """A Unigram tokenizer's pieces in alphabetical order, so that they can be searched as soon as read."""

    texts: list[str]
    ids: list[int]
    scores: list[float]
    always: list[Piece]
    """The special tokens, and the rarest piece, from whose score an unknown character's is reckoned."""
    settings: Settings
    """The rest of the tokenizer."""

    def starting(self, word: str) -> Iterator[Piece]:
        """The pieces that the word begins with: "m", "mar" and "marsh" for "marshes"."""
        at = 0
        for end in range(1, len(word) + 1):
            start = word[:end]
            at = bisect_left(self.texts, start, at)
            if at == len(self.texts) or not self.texts[at].startswith(start):
                return
            if self.texts[at] == start:
                yield self.ids[at], start, self.scores[at]


def save_tokenizer(folder: Path, as_json: str) -> None:
    (folder / _WHOLE).write_text(as_json, encoding="utf-8")
    settings = msgspec.json.decode(as_json)
    if _is_plain_unigram(settings):
        (folder / _VOCABULARY).write_bytes(msgspec.msgpack.encode(_to_vocabulary(settings)))


def open_tokenizer(folder: Path, max_tokens: int) -> "WholeTokenizer | UnigramTokenizer":
    if (file := folder / _VOCABULARY).exists():
        return UnigramTokenizer(msgspec.msgpack.decode(file.read_bytes(), type=Vocabulary), max_tokens)
    return WholeTokenizer((folder / _WHOLE).read_bytes(), max_tokens)


class WholeTokenizer:
    """The library's tokenizer, as it comes."""

    def __init__(self, as_json: bytes, max_tokens: int) -> None:
        self._tokenizer = _build(as_json, max_tokens)

    def encode(self, texts: Sequence[Text]) -> list[Tokens]:
        encodings = (self._tokenizer.encode(*text) for text in texts)
        return [Tokens(each.ids, each) for each in encodings]


class UnigramTokenizer:
    """The library's tokenizer, holding only the pieces that the texts at hand could be cut into."""

    def __init__(self, vocabulary: Vocabulary, max_tokens: int) -> None:
        self._vocabulary = vocabulary
        self._unknown: int = vocabulary.settings["model"]["unk_id"]
        self._tokenizer = _build(msgspec.json.encode(vocabulary.settings), max_tokens)
        self._pieces_in = lru_cache(_WORDS_REMEMBERED)(self._find_pieces)
        self._in_use = Lock()

    def encode(self, texts: Sequence[Text]) -> list[Tokens]:
        words = {word for text in texts for side in text for word in side.split(" ")}
        with self._in_use:
            # In order, so that the special tokens keep their ids.
            pieces = sorted(set(self._vocabulary.always).union(*map(self._pieces_in, words)))
            self._tokenizer.model = Unigram([piece[1:] for piece in pieces], self._unknown, False)
            encodings = [self._tokenizer.encode(*text) for text in texts]
        return [Tokens([pieces[at][0] for at in each.ids], each) for each in encodings]

    def _find_pieces(self, word: str) -> tuple[Piece, ...]:
        normal = self._tokenizer.normalizer.normalize_str(word)
        return tuple(
            piece
            for marked, _ in self._tokenizer.pre_tokenizer.pre_tokenize_str(normal)
            for start in range(len(marked))
            for piece in self._vocabulary.starting(marked[start:])
        )


def _build(as_json: bytes, max_tokens: int) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_buffer(as_json)
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


def _to_vocabulary(settings: Settings) -> Vocabulary:
    model, special = settings["model"], _special_tokens(settings)
    pieces: list[Piece] = [(at, text, score) for at, (text, score) in enumerate(model["vocab"])]
    in_order = sorted(pieces, key=lambda piece: piece[1])
    return Vocabulary(
        texts=[text for _, text, _ in in_order],
        ids=[at for at, _, _ in in_order],
        scores=[score for _, _, score in in_order],
        always=[*pieces[: len(special)], min(pieces, key=lambda piece: piece[2])],
        settings=settings
        | {"added_tokens": special, "model": model | {"vocab": model["vocab"][: len(special)]}},
    )


def _is_plain_unigram(settings: Settings) -> bool:
    """Whether it cuts text word by word, and keeps its special tokens together before the other pieces."""
    model = settings["model"]
    if model.get("type") != "Unigram" or model.get("byte_fallback"):
        return False
    special = [token["id"] for token in _special_tokens(settings)]
    by_words = settings["normalizer"] and settings["pre_tokenizer"]
    return bool(by_words) and special == list(range(len(special))) and model["unk_id"] in special


def _special_tokens(settings: Settings) -> list[Settings]:
    """Those among the pieces. One added after them, such as [MASK], serves only for pretraining."""
    return [token for token in settings["added_tokens"] if token["id"] < len(settings["model"]["vocab"])]
