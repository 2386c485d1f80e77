"""The real models, exported, against the same models loaded the ordinary way."""

import numpy as np
import pytest

from rules_index.search.models import check_models, fetch_models
from rules_index.search.models.adapter import merge
from rules_index.search.models.choice import MEASURED_REVISIONS, STOCK, adapter_of
from rules_index.search.models.line_scorer import LineScorer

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


def test_both_are_served_from_their_exports(models):
    assert models.stock
    assert [report.state for report in check_models()] == ["ready"] * 2


def test_the_export_agrees_with_the_published_embedder_and_its_adapter(models):
    from sentence_transformers import SentenceTransformer

    ours = models.embedder.embed(RULES)
    model = published(SentenceTransformer, "embedder")
    merge(model[0].auto_model, adapter_of("embedder"))
    theirs = model.encode(RULES, normalize_embeddings=True)
    assert (ours * theirs).sum(axis=1).min() > 0.98
    assert [(ours @ models.embedder.embed_question(question)).argmax() for question, _ in ASKED] == [0, 1, 2]


def test_the_export_agrees_with_the_published_reranker_and_its_adapter(models):
    import torch
    from sentence_transformers import CrossEncoder

    theirs = published(CrossEncoder, "reranker")
    merge(LineScorer(theirs.model), adapter_of("reranker"))
    for right, (question, _) in enumerate(ASKED):
        ours = [each.logit for each in models.reranker.score(question, RULES)]
        pairs = [(question, rule) for rule in RULES]
        assert ours == pytest.approx(theirs.predict(pairs, activation_fn=torch.nn.Identity()), abs=0.8)
        assert [logit > 0 for logit in ours] == [at == right for at in range(len(RULES))]


def test_the_reranker_picks_the_line_that_decides(models):
    text = " ".join(RULES[:3])
    for right, (question, _) in enumerate(ASKED):
        [read] = models.reranker.score(question, [text])
        lines = [read.of_span(text.index(rule), text.index(rule) + len(rule)) for rule in RULES[:3]]
        assert np.argmax(lines) == right
