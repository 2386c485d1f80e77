"""Turning texts into token ids, with a model's own tokenizer file.

A Unigram tokenizer of 128,000 pieces takes most of a second and 90 MB to build. It can only ever choose
pieces that occur in the text, so it is given just those for each batch of texts, and its result is the same.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, TypeAlias

import msgspec
from tokenizers import Encoding, Tokenizer
from tokenizers.models import Unigram

_WORDS_REMEMBERED = 4000

Text: TypeAlias = tuple[str] | tuple[str, str]
"""A text alone, or a question and a text."""
Settings: TypeAlias = dict[str, Any]
"""The contents of a tokenizer file."""


class Tokens(NamedTuple):
    ids: list[int]
    encoding: Encoding
    """For the offsets and the sides. Its own ids may not be the model's."""


def open_tokenizer(file: Path, max_tokens: int) -> "WholeTokenizer | UnigramTokenizer":
    settings = msgspec.json.decode(file.read_bytes())
    return (UnigramTokenizer if _is_plain_unigram(settings) else WholeTokenizer)(settings, max_tokens)


class WholeTokenizer:
    """The library's tokenizer, as it comes."""

    def __init__(self, settings: Settings, max_tokens: int) -> None:
        self._tokenizer = _build(settings, max_tokens)

    def encode(self, texts: Sequence[Text]) -> list[Tokens]:
        encodings = (self._tokenizer.encode(*text) for text in texts)
        return [Tokens(each.ids, each) for each in encodings]


class UnigramTokenizer:
    """The library's tokenizer, holding only the pieces that the texts at hand could be cut into."""

    def __init__(self, settings: Settings, max_tokens: int) -> None:
        model, special = settings["model"], _special_tokens(settings)
        self._pieces: list[str] = [piece for piece, _ in model["vocab"]]
        self._scores: list[float] = [score for _, score in model["vocab"]]
        self._ids = {piece: at for at, piece in enumerate(self._pieces)}
        self._longest = max(map(len, self._pieces))
        self._unknown: int = model["unk_id"]
        # An unknown character's score is reckoned from that of the rarest piece.
        self._always = {*range(len(special)), self._scores.index(min(self._scores))}
        bare = model | {"vocab": model["vocab"][: len(special)]}
        self._tokenizer = _build(settings | {"added_tokens": special, "model": bare}, max_tokens)
        self._pieces_in = lru_cache(_WORDS_REMEMBERED)(self._find_pieces)
        self._in_use = Lock()

    def encode(self, texts: Sequence[Text]) -> list[Tokens]:
        words = {word for text in texts for side in text for word in side.split(" ")}
        with self._in_use:
            # In order, so that the special tokens keep their ids.
            ids = sorted(self._always.union(*map(self._pieces_in, words)))
            vocabulary = [(self._pieces[at], self._scores[at]) for at in ids]
            self._tokenizer.model = Unigram(vocabulary, self._unknown, False)
            encodings = [self._tokenizer.encode(*text) for text in texts]
        return [Tokens([ids[at] for at in each.ids], each) for each in encodings]

    def _find_pieces(self, word: str) -> tuple[int, ...]:
        normal = self._tokenizer.normalizer.normalize_str(word)
        parts = {
            marked[start:end]
            for marked, _ in self._tokenizer.pre_tokenizer.pre_tokenize_str(normal)
            for start in range(len(marked))
            for end in range(start + 1, min(start + self._longest, len(marked)) + 1)
        }
        return tuple(self._ids[part] for part in parts if part in self._ids)


def _build(settings: Settings, max_tokens: int) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_buffer(msgspec.json.encode(settings))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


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
