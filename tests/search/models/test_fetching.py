"""Real processes, fetching from a hub on this machine."""

import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from rules_index.errors import UmpireError
from rules_index.search.models import check_models, fetch_models, fetching, load_models, why_absent
from rules_index.search.models.download import needed

OFFLINE_QUESTION = """
import sys
from pathlib import Path

sockets = []
sys.addaudithook(lambda event, _: event.startswith(("socket.conn", "socket.get", "socket.send", "subprocess"))
    and event != "socket.gethostname" and sockets.append(event))

from rules_index.search.models import load_models
from rules_index.search.vectors import open_vectors

models, rules = load_models(fetch=True), ["Cavalry may not enter marsh.", "Roll two dice."]
vectors = open_vectors(Path(sys.argv[1]), rules, models.embedder)
assert len(vectors.similarities(models.embedder.embed_question("marsh?"))) == 2
assert len(models.reranker.score("marsh?", rules)) == 2
assert not sockets, sockets
assert not {"torch", "transformers", "sentence_transformers", "huggingface_hub"} & set(sys.modules)

import psutil
assert not psutil.Process().net_connections()
"""


def killing_when(is_time):
    def progress(task, done, total):
        if is_time():
            for child in psutil.Process().children():
                if "rules_index.search.models.builder" in " ".join(child.cmdline()):
                    child.kill()

    return progress


def test_switched_off_nothing_is_fetched(hub, cache, monkeypatch):
    monkeypatch.setenv("UMPIRE_MODELS", "off")
    assert load_models(fetch=True) is None
    assert "UMPIRE_MODELS" in why_absent()
    assert {report.state for report in check_models(repair=True)} == {"off"}
    assert not hub.requests
    assert not cache.exists()


def test_a_dead_network_is_tried_once_and_explained(hub):
    hub.state = "down"
    assert load_models(fetch=True) is None
    assert "Cannot reach the model hub" in why_absent()
    tried = len(hub.requests)
    assert load_models(fetch=True) is None
    assert len(hub.requests) == tried > 0
    assert "Cannot reach" in check_models(repair=True)[0].detail
    assert len(hub.requests) > tried


def test_a_hub_that_never_answers_is_given_up_on(hub):
    hub.state = "silent"
    with pytest.raises(UmpireError, match="Cannot reach"):
        fetch_models(patience=0.2)


@pytest.mark.parametrize("name", ["tiny/no-such-model", "./no-such-folder", "not a name"])
def test_an_unknown_model_names_the_variable_to_correct(hub, monkeypatch, name):
    monkeypatch.setenv("UMPIRE_EMBEDDER", name)
    with pytest.raises(UmpireError, match="UMPIRE_EMBEDDER") as raised:
        fetch_models()
    assert raised.value.code == "unknown-model"


def test_an_unwritable_model_cache_is_explained(hub, cache):
    cache.write_text("a file in the folder's place", encoding="utf-8")
    assert load_models(fetch=True) is None
    assert "Cannot write" in why_absent()


def test_giving_up_stops_the_download(hub):
    hub.state = "silent"
    before = psutil.Process().children()

    def impatient(task, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load_models(impatient, fetch=True)
    assert psutil.Process().children() == before


def test_a_crash_in_native_code_is_retried_without_exporting(cache, monkeypatch):
    runs = []
    monkeypatch.setattr(
        fetching, "_run_builder", lambda _, *given: runs.append(given) or (-11, 0)[len(runs) - 1]
    )
    fetching.fetch(lambda *_: None, 1)
    assert ["--no-export" in given for given in runs] == [False, True]


def test_killed_twice_then_fetched_by_two_at_once_then_carried_offline(
    hub, published, cache, tmp_path, monkeypatch
):
    hub.root, hub.state = published, "stalling"
    with pytest.raises(UmpireError, match="cut short"):
        fetch_models(killing_when(hub.stalled.is_set))

    hub.state = "up"
    with pytest.raises(UmpireError, match="cut short"):
        fetch_models(killing_when(lambda: any(cache.glob("*.partial"))))
    assert load_models(fetch=False) is None

    weights = next((tmp_path / "hub-cache").glob("*--reranker/snapshots/*/model.safetensors"))
    weights.chmod(0o644)
    weights.write_bytes(weights.read_bytes()[:-8] + b"damaged!")
    hub.requests.clear()
    said = [], []
    monkeypatch.setattr(fetching._bar, "turn", threading.Semaphore(2))  # as two processes
    with ThreadPoolExecutor() as both:
        fetched = list(both.map(lambda log: fetch_models(lambda _, done, __: log.append(done)), said))
    assert fetched[0].embedder.name == fetched[1].embedder.name
    assert fetched[0].embedder.name.startswith("tiny/embedder@5eed")
    assert all(log == sorted(log) for log in said)
    assert hub.requests.count(("HEAD", "modules.json")) == 1, "only one of the two built the embedder"
    assert hub.requests.count(("GET", "model.safetensors")) == 1
    assert [report.state for report in check_models()] == ["ready"] * 2
    assert not any(cache.glob("*.partial"))

    shutil.move(cache, tmp_path / "carried")
    shutil.rmtree(tmp_path / "hub-cache")
    monkeypatch.setenv("UMPIRE_MODEL_CACHE", str(tmp_path / "carried"))
    hub.requests.clear()
    subprocess.run([sys.executable, "-c", OFFLINE_QUESTION, tmp_path / "vectors"], check=True)
    assert not hub.requests


@pytest.mark.parametrize(
    ("offered", "wanted"),
    [
        (
            "model.safetensors pytorch_model.bin tf_model.h5 vocab.txt README.md",
            "vocab.txt model.safetensors",
        ),
        ("pytorch_model.bin config.json onnx/config.json modeling.py", "config.json pytorch_model.bin"),
        (
            "model.safetensors spm.model tokenizer.json vocab.json merges.txt data_config.json",
            "tokenizer.json model.safetensors",
        ),
        ("model.safetensors spm.model", "spm.model model.safetensors"),
        ("model.safetensors 2_Dense/pytorch_model.bin", "2_Dense/pytorch_model.bin model.safetensors"),
    ],
)
def test_one_copy_of_the_tokenizer_is_downloaded_and_then_one_of_the_weights(offered, wanted):
    assert needed(offered.split()) == wanted.split()
