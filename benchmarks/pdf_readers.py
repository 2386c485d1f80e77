"""Umpire's PDF layout beside pdftext's and pdfplumber's: whose text has the cases whole and in order?

pip install pdftext pdfplumber
python benchmarks/pdf_readers.py FILE.pdf... [--cases cases.jsonl]

Each line of `cases.jsonl` has a `game`, which is the name of a PDF's folder, the phrases that a case `holds`
in order, and a neighbour's phrases that it `lacks`.
"""

import argparse
import json
import re
import time
from itertools import pairwise
from pathlib import Path

import pdfplumber
from pdftext.extraction import plain_text_output

from rules_index.model.number import DOTTED, infer_scheme
from rules_index.printed.matching import letters
from rules_index.read import read_document

TITLED_CASE = re.compile(rf"^\[?({DOTTED})\]? +[A-Z]", re.MULTILINE)


def by_umpire(path: Path) -> str:
    blocks = read_document(path.read_bytes(), path.name).blocks
    return "\n".join(block.text for block in blocks if block.place == "body")


def by_pdfplumber(path: Path, **options: bool) -> str:
    with pdfplumber.open(path) as document:
        return "\n".join(page.extract_text(**options) for page in document.pages)


READERS = {
    "umpire": by_umpire,
    "pdftext": lambda path: plain_text_output(str(path)),
    "pdftext, sorted": lambda path: plain_text_output(str(path), sort=True),
    "pdfplumber": by_pdfplumber,
    "pdfplumber, file order": lambda path: by_pdfplumber(path, use_text_flow=True),
}


def is_whole(case: dict, text: str) -> bool:
    """Whether its phrases come in order, with no neighbour's among them."""
    places = [0]
    for phrase in case["holds"]:
        places.append(text.find(letters(phrase), places[-1]))
        if places[-1] < 0:
            return False
    return not any(letters(phrase) in text[places[1] : places[-1]] for phrase in case["lacks"])


def steps_back(text: str) -> int:
    """How often a line opens with a lower case number than the last such line."""
    numbers = TITLED_CASE.findall(text)
    return sum(after < before for before, after in pairwise(map(infer_scheme(numbers).sort_key, numbers)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--cases", type=Path)
    options = parser.parse_args()
    lines = options.cases.read_text(encoding="utf-8").splitlines() if options.cases else []
    for path in options.files:
        cases = [case for case in map(json.loads, lines) if case["game"] == path.parent.name]
        for name, read in READERS.items():
            started = time.process_time()
            text = read(path)
            seconds, spelt = time.process_time() - started, letters(text)
            whole = sum(is_whole(case, spelt) for case in cases)
            print(
                f"{path.parent.name:24}{name:24}{whole:3}/{len(cases):<3} whole"
                f"{steps_back(text):4} steps back{seconds:6.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
