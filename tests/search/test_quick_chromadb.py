"""Each runs in a process of its own, since chromadb is imported only once."""

import subprocess
import sys

import pytest

pytest.importorskip("chromadb")

PREAMBLE = """
import sys
import numpy as np
from rules_index.search import quick_chromadb

def put_off():
    return {name for name in ("click", "grpc", "jsonschema") if name not in sys.modules}
"""


def printed_by(program):
    done = subprocess.run([sys.executable, "-c", PREAMBLE + program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_store_works_without_the_parts_put_off():
    program = """
from rules_index.search.vector_store import VectorStore
files = VectorStore({}).fill({"east": np.array([1.0, 0]), "north": np.array([0, 1.0])}).pack()
print(*VectorStore(files).nearest(np.array([0, 1.0]), 1), *sorted(put_off()))
"""
    assert printed_by(program) == ["north", "click", "grpc", "jsonschema"]


def test_another_user_of_chromadb_has_all_of_it():
    program = """
quick_chromadb.import_chromadb()
from chromadb.utils.embedding_functions import schemas
import overrides
print(overrides.override.__name__)
print(schemas.load_schema("default")["type"], "default" in schemas.get_available_schemas())
"""
    assert printed_by(program) == ["override", "object", "True"]


def test_a_module_that_is_already_imported_stays():
    program = """
from httpx import _main
quick_chromadb.import_chromadb()
print(sys.modules["httpx._main"] is _main)
"""
    assert printed_by(program) == ["True"]


def test_an_unknown_release_is_imported_whole():
    program = """
quick_chromadb.version = lambda name: "1.50.0"
quick_chromadb.import_chromadb()
print(len(put_off()))
"""
    assert printed_by(program) == ["0"]
