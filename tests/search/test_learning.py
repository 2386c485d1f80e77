"""The scripts that measure accuracy and fit the weights."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def test_fitting_finds_the_signal_that_tells_right_from_wrong(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    from linear_fit import Choices

    options = [({"telling": 1.0, "idle": n % 2}, {"telling": 0.0, "idle": 1 - n % 2}) for n in range(40)]
    weights = Choices([(list(pair), [True, False]) for pair in options], ["fen"] * 40).fit()
    assert 1 < weights["telling"] < 4
    assert weights.get("idle", 0) == pytest.approx(0)


def test_a_book_that_is_left_out_teaches_nothing(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    from linear_fit import Choices

    options = [{"long": 1.0}, {"long": 0.0}]
    choices = Choices(
        [(options, [True, False])] * 9 + [(options, [False, True])] * 3, ["fen"] * 9 + ["moor"] * 3
    )
    assert choices.fit()["long"] > 0 > choices.fit(left_out="fen")["long"]


def test_evidence_is_found_again_from_its_fingerprint(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    from training_sets import FOLDER, books, find_phrases, fingerprint

    held, lacking = fingerprint(["drift", "two", "hexes"]), fingerprint(["sink", "at", "once"])
    assert find_phrases({held, lacking}, ["Kites fly.", "Rafts DRIFT two hexes."]) == {
        held: "drift two hexes"
    }
    assert {path.stem for path in FOLDER.glob("*.jsonl")} == set(books())


def test_accuracy_is_measured_on_any_folder(tmp_path):
    rules = "1.0 Kites\n\nKites fly in wind.\n\n2.0 Rafts\n\nRafts drift two hexes."
    (tmp_path / "rules.txt").write_text(rules, encoding="utf-8")
    (tmp_path / "games.json").write_text('{"fen": ["rules.txt"]}', encoding="utf-8")
    questions = [
        {"game": "fen", "question": "how far do rafts drift?", "evidence": ["drift two hexes"]},
        {"game": "fen", "question": "when do kites fly?", "evidence": ["not in the book"]},
    ]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, questions)), encoding="utf-8")
    command = [sys.executable, BENCHMARKS / "accuracy.py", tmp_path, "--keywords"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert printed.splitlines()[1].split()[:3] == ["own", "2", "0.50"]
