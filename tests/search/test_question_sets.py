import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def bare(text):
    return f" {' '.join(re.findall('[a-z0-9]+', text.lower()))} "


def test_every_label_of_the_benchmark_stands_in_its_digest():
    lines = (ROOT / "benchmarks/questions/answers-bundled.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    digests = {
        path.parent.name: bare(path.read_text(encoding="utf-8")) for path in ROOT.glob("corpus/*/digest.md")
    }
    assert [
        phrase for row in rows for phrase in row["evidence"] if bare(phrase) not in digests[row["game"]]
    ] == []
    assert all(bool(row["evidence"]) != (row["kind"] == "unanswerable") for row in rows)
    assert len({row["id"] for row in rows}) == len(rows) > 100
