"""A quick, seeded version of benchmarks/fuzz.py."""

from random import Random

import pytest

from rules_index.charts import finding
from rules_index.read.sheets import xlsx
from tests.fuzzing.mutations import mutated
from tests.fuzzing.seeds import SEEDS
from tests.fuzzing.targets import Hidden, attempt, watching

TRIES = 25


@pytest.fixture(autouse=True)
def watched():
    with watching():
        yield


@pytest.mark.parametrize("name", SEEDS)
def test_a_changed_file_is_read_or_refused(name):
    random, read = Random(1), 0
    for _ in range(TRIES):
        body = mutated(name, mutated(name, random.choice(SEEDS[name]), random), random)
        read += attempt(name, body) is not None
    assert read, "no input got past the format's library"


def test_a_scan_reaches_the_cases_without_tesseract():
    book = attempt("lines.png", SEEDS["lines.png"][0])
    assert [case.number for case in book.cases if case.number] == ["1.0", "1.1", "1.2"]


@pytest.mark.parametrize(
    ("module", "function", "name", "seed"),
    [(finding, "title_of", "a.md", 1), (xlsx, "in_font", "members.zip", -1)],
)
def test_a_mistake_behind_a_catch_all_is_a_fault(monkeypatch, module, function, name, seed):
    monkeypatch.setattr(module, function, None)
    with pytest.raises(Hidden):
        attempt(name, SEEDS[name][seed])
