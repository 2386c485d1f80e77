import os
import subprocess
import sys
import tempfile
import zlib

import numpy as np
import pytest

from rules_index.search import vectors as module
from rules_index.search.vectors import open_vectors

RULES = [f"Rule number {number}." for number in range(40)]

ANOTHER_PROCESS = """
import os, runpy, sys
from pathlib import Path

here = runpy.run_path(sys.argv[1])
held = here["open_vectors"](Path(sys.argv[2]), here["RULES"] + sys.argv[3:], here["Embedder"]())
os._exit(0)
"""


def vector_of(text):
    vector = np.random.default_rng(zlib.crc32(text.encode())).normal(size=16).astype(np.float32)
    return vector / np.linalg.norm(vector)


class Embedder:
    def __init__(self, name="first"):
        self.name = name
        self.embedded = []

    def embed(self, texts, progress):
        self.embedded += texts
        return np.array([vector_of(text) for text in texts])


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture(autouse=True, params=["chromadb", "numpy"])
def store(request, monkeypatch):
    if request.param == "numpy":
        monkeypatch.setattr(module, "has_chromadb", lambda: False)


only_chromadb = pytest.mark.parametrize("store", ["chromadb"], indirect=True)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "vectors"


def embedded_by_opening(folder, texts, name="first"):
    embedder = Embedder(name)
    assert_exact(open_vectors(folder, texts, embedder), texts)
    return embedder.embedded


def assert_exact(vectors, texts):
    question = vector_of("a question")
    assert vectors.similarities(question) == pytest.approx([vector_of(t) @ question for t in texts], abs=1e-5)


@pytest.mark.parametrize("texts", [[], ["Alone."], ["Twice.", "Once.", "Twice."], RULES])
def test_each_text_is_embedded_once(folder, texts):
    assert embedded_by_opening(folder, texts) == list(dict.fromkeys(texts))
    assert embedded_by_opening(folder, texts[::-1]) == []


def test_errata_and_layers_embed_only_what_changed(folder):
    embedded_by_opening(folder, RULES)
    assert embedded_by_opening(folder, ["Amended.", *RULES[1:]]) == ["Amended."]
    assert embedded_by_opening(folder, RULES[:30]) == []
    assert embedded_by_opening(folder, [*RULES, "Amended."]) == []
    assert len(list(folder.iterdir())) == 3


def test_another_model_embeds_everything_again(folder):
    embedded_by_opening(folder, RULES)
    assert embedded_by_opening(folder, RULES, "second") == RULES


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-500], lambda b: b[:2000] + b"\xff" + b[2001:]]
)
def test_a_damaged_index_is_built_again(folder, damage):
    embedded_by_opening(folder, RULES)
    [path] = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert embedded_by_opening(folder, RULES) == RULES
    assert embedded_by_opening(folder, RULES) == []


def test_an_unwritable_cache_still_answers(folder):
    folder.write_text("a file in the folder's place", encoding="utf-8")
    assert embedded_by_opening(folder, RULES) == RULES


def test_with_nowhere_to_write_at_all_it_works_in_memory(folder, scratch):
    scratch.rmdir()
    first = open_vectors(folder, RULES, Embedder())
    assert embedded_by_opening(folder, ["Another game."]) == ["Another game."]
    assert_exact(first, RULES)


def test_distant_texts_share_the_last_similarity_found(folder, monkeypatch):
    monkeypatch.setattr(module, "NEAREST", 5)
    question = vector_of("a question")
    exact = np.array([vector_of(text) @ question for text in RULES])
    found = open_vectors(folder, RULES, Embedder()).similarities(question)
    assert found == pytest.approx(np.maximum(exact, np.sort(exact)[-5]), abs=1e-5)


@only_chromadb
def test_settings_meant_for_another_program_are_ignored(folder, monkeypatch):
    monkeypatch.setenv("CHROMA_API_IMPL", "no.such.Client")
    monkeypatch.setenv("ANONYMIZED_TELEMETRY", "True")
    vectors = open_vectors(folder, RULES, Embedder())
    assert_exact(vectors, RULES)
    assert not vectors._store._client.get_settings().anonymized_telemetry


@only_chromadb
def test_other_processes_disturb_nothing_and_are_cleared_up_after(folder, scratch):
    ours = open_vectors(folder, RULES, Embedder())
    [our_folder] = scratch.iterdir()
    others = [
        subprocess.Popen([sys.executable, "-c", ANOTHER_PROCESS, __file__, folder, new]) for new in "AB"
    ]
    assert [other.wait() for other in others] == [0, 0]
    assert len(list(scratch.iterdir())) > 1
    for path in scratch.iterdir():
        os.utime(path, (1, 1))
    assert embedded_by_opening(folder, [*RULES, "A", "B"]) == []
    assert_exact(ours, RULES)
    assert list(scratch.iterdir()) == [our_folder]
