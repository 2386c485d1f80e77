"""The tuned reranker's own arithmetic, against the library's, on a tiny untrained model."""

import pytest
import torch
import transformers
from safetensors.torch import save_file

from rules_index.search.models.adapter import DOWN, UP, merge
from rules_index.search.models.line_scorer import MOST_TOKENS, LineScorer


@pytest.fixture
def classifier():
    torch.manual_seed(1)
    config = transformers.DebertaV2Config(
        vocab_size=50,
        hidden_size=16,
        pooler_hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=16,
        initializer_range=0.5,
        relative_attention=True,
        position_buckets=256,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
        share_att_key=True,
        position_biased_input=False,
        type_vocab_size=0,
        num_labels=1,
    )
    return transformers.DebertaV2ForSequenceClassification(config).eval()


def test_texts_of_any_length_score_as_in_the_library(classifier):
    texts = [torch.randint(1, 50, (length,)) for length in (3, 40, MOST_TOKENS)]
    ours = LineScorer(classifier)(texts)
    assert [len(logits) for logits in ours] == [len(text) for text in texts]
    theirs = [classifier(text[None]).logits.item() for text in texts]
    assert [logits[0].item() for logits in ours] == pytest.approx(theirs, abs=1e-3)


def test_an_adapter_adds_its_factors_and_sets_the_head(classifier, tmp_path):
    model, name = LineScorer(classifier), "classifier.deberta.encoder.layer.1.output.dense.weight"
    before = model.get_parameter(name).detach().clone()
    tuning = {name + UP: torch.ones(16, 2), name + DOWN: torch.ones(2, 16), "line_head.2.bias": torch.ones(1)}
    save_file(tuning, tmp_path / "adapter.safetensors")
    merge(model, tmp_path / "adapter.safetensors")
    assert torch.allclose(model.get_parameter(name), before + 2)
    assert model.line_head[2].bias.item() == 1


def test_an_adapter_for_another_model_is_refused(classifier, tmp_path):
    save_file({"layer.9.weight": torch.ones(1)}, tmp_path / "adapter.safetensors")
    with pytest.raises(ValueError, match=r"no weight named layer\.9\.weight"):
        merge(LineScorer(classifier), tmp_path / "adapter.safetensors")
