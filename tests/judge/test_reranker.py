"""A reranker as the judge, with tiny untrained models in the place of large ones."""

import string

import pytest

from assistant.judge.answers import judged_answer
from assistant.judge.reranker import RerankerJudge
from assistant.judge.results import Calibration
from assistant.reason.chat import ModelError

QUESTION = "can a unit cross a river or swamp in mud when it retreats?"


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    import torch
    import transformers

    root = tmp_path_factory.mktemp("rerankers")
    letters = string.ascii_lowercase
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{each}" for each in letters)]
    tokenizer = transformers.BertTokenizer({token: at for at, token in enumerate(tokens)})
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    torch.manual_seed(1)
    for name, kind, labels in (
        ("reranker", transformers.BertForSequenceClassification, 1),
        ("classifier", transformers.BertForSequenceClassification, 3),
        ("embedder", transformers.BertModel, 1),
    ):
        config = transformers.BertConfig(
            vocab_size=len(tokens), num_labels=labels, initializer_range=0.5, **sizes
        )
        kind(config).save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
    return root


@pytest.fixture
def consider(book, folders, monkeypatch):
    monkeypatch.delenv("UMPIRE_MODELS")
    found = book.search(QUESTION)

    def call(name):
        judge = RerankerJudge(str(folders / name))
        return found, judge, judge.consider(QUESTION, found, book.search)

    return call


def test_its_weight_decides_how_far_it_overrules_and_keywords_need_not_agree(book, consider):
    found, judge, opinion = consider("reranker")

    def answer(weight):
        calibration = Calibration({"stock": 1.0, "relevance": weight, "none": -1e6}, 0.9)
        return judged_answer(QUESTION, book.rulebook, found, judge, opinion, calibration)

    assert opinion.choice != 0
    assert answer(0).passages[0].id == found.ranking.best[0].entry.id
    heeded = answer(1000)
    assert (heeded.passages[0].id, heeded.status) == (found.ranking.best[opinion.choice].entry.id, "answered")
    assert (heeded.judged.label, heeded.judged.sent_to) == ("Ranked by reranker, on this machine.", None)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("embedder", "not a reranker"), ("classifier", "one score for each"), ("absent", "holds no model")],
)
def test_what_is_no_reranker_is_refused_by_name(consider, name, cause):
    with pytest.raises(ModelError, match=cause):
        consider(name)
