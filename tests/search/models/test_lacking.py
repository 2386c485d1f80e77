"""Platforms that have no wheels for torch, onnxruntime or chromadb."""

import json
import shutil
import subprocess
import sys

import pytest

from rules_index.progress import silent
from rules_index.search.models import builder, check_models, prepared, what_search_runs_on
from rules_index.search.models.choice import chosen

NO_TORCH = ("torch", "sentence_transformers", "transformers", "safetensors", "onnx", "chromadb")
NOTHING = (*NO_TORCH, "onnxruntime", "Stemmer", "pi_heif")

UMPIRE_WITHOUT = """
import sys

sys.modules.update(dict.fromkeys(sys.argv[1].split()))
from assistant.cli.app import run

sys.exit(run(sys.argv[2:]))
"""


def umpire_without(modules, *arguments):
    """The exit code and the JSON, from a process in which these modules cannot be found."""
    command = [sys.executable, "-c", UMPIRE_WITHOUT, " ".join(modules), *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done.returncode, json.loads(done.stdout)


def about_models(diagnoses):
    return [(each["state"], each["message"]) for each in diagnoses if each["area"] == "models"]


@pytest.mark.parametrize(("lacking", "way_out"), [(NO_TORCH, "copy them"), (NOTHING, "docs/install.md")])
def test_keywords_answer_and_every_command_says_why(ford, hub, lacking, way_out):
    code, answer = umpire_without(lacking, "ask", "can artillery enter swamps?")
    assert (code, answer["search"], answer["passages"][0]["case"]) == (0, "keywords", "2.2")
    code, refusal = umpire_without(lacking, "models")
    assert code == 1
    code, diagnoses = umpire_without(lacking, "doctor")
    assert code == 0
    assert about_models(diagnoses)[-1] == ("ok", "Search runs on keywords only.")
    for said in (answer["notices"][0], refusal["error"]["message"], about_models(diagnoses)[0][1]):
        assert way_out in said
        assert "Run `umpire" not in said
    assert not hub.requests


def test_copied_models_serve_without_torch_or_chromadb(ford, folders, built):
    code, answer = umpire_without(NO_TORCH, "ask", "can artillery enter swamps?")
    assert (code, answer["search"]) == (0, "full")
    code, diagnoses = umpire_without(NO_TORCH, "models")
    assert code == 0
    assert "onnxruntime, and their vectors on numpy" in about_models(diagnoses)[-1][1]

    code, answer = umpire_without(NOTHING, "ask", "can artillery enter swamps?")
    assert (code, answer["search"]) == (0, "keywords")
    assert "has neither" in answer["notices"][0]


def test_a_damaged_copy_is_kept_and_is_to_be_copied_again(folders, built, cli, monkeypatch):
    graph = chosen()[0].folder / prepared.GRAPH
    graph.write_bytes(b"half")
    shutil.rmtree(chosen()[1].folder)
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    (state, message), (_, other), _ = about_models(json.loads(cli("doctor", "--json").out))
    assert state == "problem"
    assert "checksums" in message
    assert "copy them" in message
    assert "is unavailable" in other
    assert graph.exists()


def test_with_torch_but_no_onnxruntime_the_originals_serve(folders, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    builder.build_missing(silent, 1)
    reports = check_models()
    assert [report.state for report in reports] == ["slow", "slow"]
    assert "Delete" not in reports[0].detail
    assert "They run on torch" in what_search_runs_on(reports)


def test_a_reranker_as_the_judge_is_refused_before_any_download(hub, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    result = cli("judge", "reranker", "tiny/reranker")
    assert result.code == 1
    assert "it needs torch" in result.err
    assert not hub.requests


def test_a_heic_photograph_is_refused_with_a_way_out(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    (tmp_path / "page.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))
    result = cli("add", tmp_path / "page.heic", "--game", "Alder Ford")
    assert result.code == 1
    assert "page.heic is a HEIC photograph" in result.err
    assert "JPEG" in result.err
