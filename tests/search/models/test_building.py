"""Exporting, falling back and healing, with the builder run in this process."""

import io
import os
import shutil
import sys

import numpy as np
import pytest

from rules_index.errors import UmpireError
from rules_index.progress import silent
from rules_index.search.models import builder, check_models, fetch_models, fetching, load_models, prepared
from rules_index.search.models.choice import chosen
from rules_index.search.models.runtime import Relevance

RULES = ["Cavalry may not enter a marsh.", "Roll two dice.", "Mud " * 400, "", "bad \udcff byte"]


@pytest.fixture(autouse=True)
def in_process(folders, monkeypatch):
    monkeypatch.setattr(fetching, "fetch", builder.build_missing)


def states():
    return [report.state for report in check_models()]


def failing(error):
    def export(original, folder):
        (folder / "model.onnx").write_bytes(b"half")
        raise error

    return export


class CapturedByTextual(io.StringIO):
    def fileno(self):
        return -1


def test_the_fallback_and_the_export_give_the_same_answers(built, monkeypatch, tmp_path):
    exported = fetch_models()
    assert states() == ["ready"] * 2
    assert not exported.stock

    monkeypatch.setenv("UMPIRE_MODEL_CACHE", str(tmp_path / "fallen-back"))
    monkeypatch.setattr("rules_index.search.models.export.export", failing(RuntimeError("odd\noperator")))
    original = fetch_models()
    assert states() == ["slow"] * 2
    assert "the export failed (odd operator)" in check_models()[0].detail
    assert original.embedder.name != exported.embedder.name

    monkeypatch.setattr(sys, "stderr", CapturedByTextual())
    assert (exported.embedder.embed(RULES) * original.embedder.embed(RULES)).sum(axis=1).min() > 0.99
    ours, theirs = ([each.logit for each in m.reranker.score("marsh?", RULES)] for m in (exported, original))
    assert ours == pytest.approx(theirs, abs=0.2)


def test_prompts_and_pooling_are_those_of_sentence_transformers(built, published):
    from sentence_transformers import SentenceTransformer

    ours, theirs = fetch_models().embedder, SentenceTransformer(str(published / "embedder"), device="cpu")
    assert ours.embed_question("mud") @ theirs.encode_query("mud", normalize_embeddings=True) > 0.999
    assert ours.embed(["mud"])[0] @ theirs.encode_document("mud", normalize_embeddings=True) > 0.999
    assert ours.embed(["mud"])[0] @ ours.embed_question("mud") < 0.999


def test_a_text_scores_the_same_whatever_comes_with_it(built):
    models = fetch_models()
    assert models.reranker.score("marsh?", RULES) == [models.reranker.score("marsh?", [t])[0] for t in RULES]
    assert np.array_equal(models.embedder.embed(RULES)[1], models.embedder.embed(RULES[1:2])[0])
    assert models.reranker.score("marsh?", []) == []


def test_an_export_that_disagrees_is_not_used(monkeypatch):
    from rules_index.search.models.exported import Exported

    score = Exported.score
    monkeypatch.setattr(
        Exported, "score", lambda *given: [Relevance(each.logit + 3) for each in score(*given)]
    )
    fetch_models()
    assert states() == ["ready", "slow"]


def test_a_full_disk_is_an_error_and_not_a_fallback(cache, monkeypatch):
    monkeypatch.setattr("rules_index.search.models.export.export", failing(OSError(28, "No space left")))
    with pytest.raises(UmpireError, match="No space left"):
        fetch_models()
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_damage_is_found_and_repaired(built):
    embedder, reranker = (choice.folder for choice in chosen())
    graph = bytearray((embedder / "model.onnx").read_bytes())
    graph[len(graph) // 2] ^= 1
    (embedder / "model.onnx").write_bytes(graph)
    (reranker / "manifest.json").write_bytes(b"\xff{")
    assert states() == ["damaged", "damaged"]
    shutil.rmtree(reranker)
    reranker.write_bytes(b"a file in the folder's place")
    assert states() == ["damaged", "missing"]
    assert [(report.state, report.repaired) for report in check_models(repair=True)] == [("ready", True)] * 2


def test_a_model_deleted_after_it_was_found_is_built_again(built):
    models = fetch_models()
    shutil.rmtree(chosen()[1].folder)
    with pytest.raises(UmpireError, match="umpire doctor"):
        models.reranker.score("marsh?", RULES)
    assert len(load_models(fetch=True).reranker.score("marsh?", RULES)) == len(RULES)


def test_a_passing_failure_to_start_destroys_nothing(built, monkeypatch):
    models = fetch_models()
    with monkeypatch.context() as patch, pytest.raises(UmpireError):
        patch.setattr("onnxruntime.InferenceSession", None)
        models.reranker.load()
    assert load_models(fetch=False).reranker.score("marsh?", RULES)


def test_a_graph_that_this_onnxruntime_cannot_run_is_repaired(built):
    choice = chosen()[1]
    manifest = prepared.find(choice)
    (choice.folder / prepared.MANIFEST).unlink()
    (choice.folder / prepared.GRAPH).write_bytes(b"from the future")
    prepared.seal(choice.folder, manifest)
    assert states() == ["ready", "damaged"]
    assert [report.repaired for report in check_models(repair=True)] == [False, True]
    assert states() == ["ready"] * 2


def test_a_folder_that_was_trained_again_is_exported_again(built, published, tmp_path, monkeypatch):
    mine = shutil.copytree(published / "embedder", tmp_path / "mine")
    monkeypatch.setenv("UMPIRE_EMBEDDER", str(mine))
    assert fetch_models().embedder.name.startswith(str(mine))
    os.utime(mine / "model.safetensors", (1, 1))
    assert states() == ["damaged", "ready"]


@pytest.mark.parametrize(("role", "folder"), [("RERANKER", "embedder"), ("EMBEDDER", ".")])
def test_a_model_of_the_wrong_kind_is_refused(built, published, monkeypatch, role, folder):
    monkeypatch.setenv(f"UMPIRE_{role}", str(published / folder))
    with pytest.raises(UmpireError, match=f"UMPIRE_{role}") as raised:
        builder.build_missing(silent, 1, exporting=False)
    assert raised.value.code == "bad-model"
    assert "\n" not in raised.value.message
