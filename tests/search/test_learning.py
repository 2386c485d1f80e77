"""The scripts that measure accuracy and fit the weights."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def test_fitting_finds_the_signal_that_tells_right_from_wrong(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    from fit_weights import fit

    options = [({"telling": 1.0, "idle": n % 2}, {"telling": 0.0, "idle": 1 - n % 2}) for n in range(40)]
    weights = fit([(list(pair), [True, False], 1.0) for pair in options])
    assert 1 < weights["telling"] < 4
    assert weights.get("idle", 0) == pytest.approx(0)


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
