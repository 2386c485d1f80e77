"""The Unigram tokenizer that is built for each batch, against the library's whole one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, normalizers, pre_tokenizers, processors
from tokenizers.models import Unigram

from rules_index.search.models.tokenizing import (
    UnigramTokenizer,
    WholeTokenizer,
    open_tokenizer,
    save_tokenizer,
)

SPECIAL = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
PIECES = ["▁", "▁a", "ab", "▁ab", "▁abc", "bc", "ca", "cab", "▁fi", "a", "b", "c", "f", "i", "é", "abé"]
TEXTS = st.text("abcfié ﬁ\n½?", max_size=30)


def saved(folder, special_first=True):
    pieces = [(piece, -2 - 0.37 * at) for at, piece in enumerate(PIECES)]
    special = [(token, 0.0) for token in SPECIAL]
    vocabulary = special + pieces if special_first else pieces + special
    tokenizer = Tokenizer(Unigram(vocabulary, vocabulary.index(special[-1]), False))
    tokenizer.add_special_tokens([*SPECIAL, "[MASK]"])
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.BertProcessing(
        *((token, tokenizer.token_to_id(token)) for token in ("[SEP]", "[CLS]"))
    )
    save_tokenizer(folder, tokenizer.to_str())
    tokenizer.enable_truncation(24)
    return tokenizer, open_tokenizer(folder, 24)


@pytest.fixture(scope="module")
def tokenizers(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("tokenizer"))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(TEXTS) | st.tuples(TEXTS, TEXTS), max_size=3))
def test_ids_and_offsets_are_those_of_the_whole_vocabulary(tokenizers, texts):
    theirs, ours = tokenizers
    assert isinstance(ours, UnigramTokenizer)
    expected = [theirs.encode(*text) for text in texts]
    assert [(each.ids, each.encoding.offsets) for each in ours.encode(texts)] == [
        (each.ids, each.offsets) for each in expected
    ]


def test_a_vocabulary_with_its_special_tokens_last_is_kept_whole(tmp_path):
    theirs, ours = saved(tmp_path, special_first=False)
    assert isinstance(ours, WholeTokenizer)
    assert ours.encode([("abc", "cab?")])[0].ids == theirs.encode("abc", "cab?").ids
