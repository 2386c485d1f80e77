"""How many of the sample books' charts roll, whether any cell is wrong, and which sequences are whole.

python benchmarks/play.py SAMPLES [--only WORD]
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from rules_index.charts.finding import charts_in
from rules_index.charts.keys import spans_of
from rules_index.compile.book import compile_rulebook
from rules_index.errors import UmpireError
from rules_index.model.chart import Chart
from rules_index.model.procedure import Procedure, Step, every_step
from rules_index.parse.document import parse_document
from rules_index.progress import silent
from rules_index.read import read_document
from rules_index.sequence.finding import find_sequence

Label = dict[str, Any]


def plain(text: str) -> str:
    return re.sub("[–—−]", "-", text).casefold()


def cells_of(label: Label) -> Iterator[tuple[str, str | None, str]]:
    """Each die result, column and cell. A chart with one column of results has None for it."""
    for row in label.get("rows") or label["results"].split("; "):
        key, cells = row.split(" = ")
        if "columns" in label:
            yield from (
                (key, *pair) for pair in zip(label["columns"].split(", "), cells.split(), strict=True)
            )
        else:
            yield key, None, cells


def wrong_cells(label: Label, chart: Chart) -> list[str]:
    rows = {tuple(spans_of(row[0])): row for row in chart.rows}
    headers = list(map(plain, chart.headers))
    wrong = [] if chart.dice == label["dice"] else [f"dice {chart.dice}"]
    for key, column, cell in cells_of(label):
        row = rows.get(tuple(spans_of(key)))
        if column is None:
            right = (
                row and len(row) == 2 and re.search(rf"(?<!\w){re.escape(plain(cell))}(?!\w)", plain(row[1]))
            )
        else:
            at = headers.index(plain(column)) if plain(column) in headers else 0
            right = row and at and plain(row[at]) == plain(cell)
        wrong += [] if right else [f"{key} {column or ''}"]
    return wrong


def mark_charts(labels: Sequence[Label], charts: Sequence[Chart], tally: Counter[str]) -> None:
    """A label goes with the chart on its page that agrees with it most, if that is in any cell at all."""
    left = [chart for chart in charts if chart.rolls]
    for label in labels:
        cells = len(list(cells_of(label)))
        near = [chart for chart in left if label.get("page") in (None, str(chart.source.page))]
        best = min(near, key=lambda chart: len(wrong_cells(label, chart)), default=None)
        tally["charts"] += 1
        if best is None or len(wrong := wrong_cells(label, best)) >= cells:
            print(f"  not rolled: {label['name']}")
            continue
        left.remove(best)
        tally.update({"rolled": 1, "cells": cells, "wrong cells": len(wrong)})
        if wrong:
            print(f"  WRONG in {label['name']}: {', '.join(wrong[:8])}")
    for chart in left:
        tally["rolled without a label"] += 1
        print(f"  rolled without a label: {chart.title} (p. {chart.source.page})")


def sequence_fault(phases: Sequence[str], procedure: Procedure | None) -> str:
    """The first phase that is missing, out of order or under the wrong condition; or a stray one."""
    steps = iter(every_step(procedure.steps if procedure else ()))
    met: list[Step] = []
    for phase in phases:
        word, _, condition = phase.partition(" @ ")
        step = next((step for step in steps if plain(word) in plain(step.title)), None)
        if step is None:
            return f"no {word}"
        asked = step.order == "choose" and not step.loops
        if (step.when.text if step.when else "asked" if asked else "") != condition:
            return f"the condition of {word}"
        met.append(step)
    added = ("End of the game", "Who is ")
    strays = [
        s for s in (procedure.steps if procedure else ()) if s not in met and not s.title.startswith(added)
    ]
    return f"a stray {strays[0].title}" if strays else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--only", default="", help="only the files with this in their path")
    args = parser.parse_args()
    books = yaml.load(Path(__file__).with_name("play_labels.yaml").read_bytes(), yaml.BaseLoader)
    tallies: dict[str, Counter[str]] = {"built on": Counter(), "kept aside": Counter()}
    for book in (book for book in books if args.only in book["file"]):
        print(book["file"], flush=True)
        path, tally = args.samples / book["file"], tallies["kept aside" if "aside" in book else "built on"]
        try:
            reading = read_document(path.read_bytes(), path.name, silent)
        except UmpireError as error:
            print(f"  left out: {error.message}")
            continue
        rulebook = compile_rulebook([parse_document(reading, path.name)])
        mark_charts(book.get("charts", ()), charts_in(rulebook).charts, tally)
        if "phases" in book:
            fault = sequence_fault(book["phases"], find_sequence(rulebook))
            tally.update({"sequences": 1, "whole sequences": not fault})
            print(f"  sequence: {fault}\n" if fault else "", end="")
    for name, tally in tallies.items():
        print(f"{name}: {', '.join(f'{count} {what}' for what, count in tally.items())}")


if __name__ == "__main__":
    main()
