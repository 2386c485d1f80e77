"""The real models, exported, against the same models loaded the ordinary way."""

import numpy as np
import pytest

from rules_index.search.models import check_models, fetch_models
from rules_index.search.models.choice import MEASURED_REVISIONS, STOCK

pytestmark = pytest.mark.models

RULES = [
    "Engineers rebuild a blown bridge by spending two whole turns beside it.",
    "A garrison that is cut off from every depot surrenders on a roll of 5 or 6.",
    "Gunboats move nine hexes downstream but only four upstream.",
    "Night: no unit may fire beyond one hex, and leaders cannot rally. " * 12,
]
ASKED = [
    ("how long does it take to fix a bridge?", "two whole turns"),
    ("when does a surrounded garrison give up?", "5 or 6"),
    ("how far can a gunboat go downstream?", "nine hexes"),
]


@pytest.fixture
def models():
    return fetch_models()


def published(kind, role):
    return kind(STOCK[role], revision=MEASURED_REVISIONS[STOCK[role]], model_kwargs={"dtype": "float32"})


def test_all_three_are_served_from_their_exports(models):
    assert models.stock
    assert [report.state for report in check_models()] == ["ready"] * 3


def test_the_embedder_agrees_with_sentence_transformers(models):
    from sentence_transformers import SentenceTransformer

    ours = models.embedder.embed(RULES)
    theirs = published(SentenceTransformer, "embedder").encode(RULES, normalize_embeddings=True)
    assert (ours * theirs).sum(axis=1).min() > 0.98
    assert [(ours @ models.embedder.embed_question(question)).argmax() for question, _ in ASKED] == [0, 1, 2]


def test_the_reranker_agrees_with_sentence_transformers(models):
    from sentence_transformers import CrossEncoder

    theirs = published(CrossEncoder, "reranker")
    for right, (question, _) in enumerate(ASKED):
        ours = models.reranker.score(question, RULES)
        assert ours == pytest.approx(theirs.predict([(question, rule) for rule in RULES]), abs=0.5)
        assert np.argmax(ours) == right


def test_the_reader_agrees_with_transformers(models):
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    name, revision = STOCK["reader"], MEASURED_REVISIONS[STOCK["reader"]]
    theirs = AutoModelForQuestionAnswering.from_pretrained(name, revision=revision)
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    for right, (question, answer) in enumerate(ASKED):
        readings = models.reader.read_all(question, RULES)
        for rule, (nothing, _) in zip(RULES, readings, strict=True):
            output = theirs(**tokenizer(question, rule, return_tensors="pt"))
            assert nothing == pytest.approx((output.start_logits + output.end_logits)[0, 0].item(), abs=1.5)
        assert np.argmax([spans[0][2] - nothing for nothing, spans in readings]) == right
        start, end, _ = readings[right][1][0]
        assert start < RULES[right].index(answer) + len(answer) and end > RULES[right].index(answer)
