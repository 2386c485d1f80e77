"""How many labelled pairs of cases `conflict` settles rightly.

python benchmarks/conflicts.py FOLDER [--misses]

FOLDER holds the publishers' books that conflict_pairs.jsonl names. The pairs are model-labelled: `prevails`
is the case that the text puts over the other, or null where it does not say.
"""

import argparse
import json
from collections import Counter
from functools import cache
from pathlib import Path

from assistant.answer.conflict import settle
from assistant.answer.lookup import find_case
from rules_index.compile.book import compile_rulebook
from rules_index.model.rulebook import Rulebook
from rules_index.parse.document import parse_document
from rules_index.read import read_document

PAIRS = Path(__file__).with_name("conflict_pairs.jsonl")


@cache
def rulebook_of(path: Path) -> Rulebook:
    return compile_rulebook([parse_document(read_document(path.read_bytes(), path.name), path.name)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each pair that is settled wrongly")
    arguments = parser.parse_args()
    tallies: dict[str, Counter[str]] = {}
    for row in map(json.loads, PAIRS.read_text(encoding="utf-8").splitlines()):
        rulebook = rulebook_of(arguments.folder / row["book"])
        verdict = settle(rulebook, *(find_case(rulebook, number) for number in row["cases"]))
        winner = None if verdict.winner is None else verdict.sides[verdict.winner].case
        right, decided = winner == row["prevails"], winner is not None
        tally = tallies.setdefault(row["set"], Counter())
        tally.update({"pairs": 1, "right": right, "decided": decided, "trusted": right and decided})
        if arguments.misses and not right:
            print("miss", row, "gave", winner)
    for name, tally in tallies.items():
        print(f"{name}: right {tally['right']}/{tally['pairs']}, trust {tally['trusted']}/{tally['decided']}")


if __name__ == "__main__":
    main()
