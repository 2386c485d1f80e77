"""Umpire's speed and memory beside the plain script's, in one run. Needs a POSIX system, and an idle one.

python benchmarks/speed.py BOOK [--errata FILE] [--runs 5] [--only commands,scale,library]
"""

import argparse
import json
import os
import pty
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

UMPIRE = str(Path(sys.executable).with_name("umpire"))
PLAIN = [sys.executable, str(Path(__file__).with_name("plain_script.py"))]
QUESTIONS = [
    "how many units can stack in one space?",
    "can a unit that is out of supply attack?",
    "what happens when a unit cannot retreat?",
    "when do reinforcements arrive?",
    "how far can infantry move?",
    "does terrain help the defender?",
    "how do I win the game?",
    "can eliminated units be rebuilt?",
    "who moves first?",
]
WARM = """
import json, sys, time
from assistant.api import Umpire
umpire, seconds = Umpire(), []
for question in sys.argv[1:]:
    start = time.perf_counter()
    assert umpire.ask(question, game="book")["search"] == "full"
    seconds.append(time.perf_counter() - start)
print(json.dumps(seconds))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    first_output: float
    output: bytes


def run(command: list[str], **settings: str) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=os.environ | settings
    )
    assert process.stdout
    output = process.stdout.read(1)
    first_output = time.perf_counter() - start
    output += process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - start, megabytes, first_output, output)


def middle(runs: list[Run]) -> Run:
    seconds, megabytes, first_output, outputs = zip(*runs, strict=True)
    return Run(median(seconds), median(megabytes), median(first_output), outputs[0])


def until_typing_shows() -> float:
    """From launch until a key that is typed appears on the screen."""
    ours, theirs = pty.openpty()
    start = time.perf_counter()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40"}
    process = subprocess.Popen(
        [UMPIRE, "--game", "book"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    )
    screen = b""
    try:
        while "ж".encode() not in screen:
            if time.perf_counter() - start > 30:
                sys.exit("The full screen never took a key.")
            if b"\x1b[?1049h" in screen and b"\x1b[1;1H" in screen:  # drawn, and no longer echoing by itself
                os.write(ours, "ж".encode())
                screen = screen[screen.rindex(b"\x1b[1;1H") + 1 :] + b"\x1b[?1049h"
            if select.select([ours], [], [], 0.02)[0]:
                screen += os.read(ours, 1 << 16)
        return time.perf_counter() - start
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def row(name: str, ours: float, theirs: float, limit: float | None, unit: str = "s") -> None:
    mark = "" if limit is None else f"{limit:.3f} {'met' if ours / theirs <= limit else 'MISSED'}"
    digits = 2 if unit == "s" else 0
    print(
        f"| {name} | {ours:.{digits}f} {unit} | {theirs:.{digits}f} {unit} | {ours / theirs:.3f} | {mark} |",
        flush=True,
    )


def quick_commands() -> dict[str, list[str]]:
    cases = [case["id"] for case in json.loads(run([UMPIRE, "cases", "--json"]).output) if case["text"]]
    first, second = cases[len(cases) // 2], cases[len(cases) // 3]
    run([UMPIRE, "walk", "start"])
    return {
        "show": [UMPIRE, "show", first],
        "conflict": [UMPIRE, "conflict", first, second],
        "walk next": [UMPIRE, "walk", "next"],
        "--help": [UMPIRE, "--help"],
    }


def against_the_plain_script(book: Path, errata: Path | None, scratch: Path, runs: int) -> None:
    print("| Whole process, median | Umpire | Plain script | Share | Target |\n|---|---|---|---|---|")
    store, indexed, added = str(scratch / "plain"), [], []
    for _ in range(min(runs, 3)):
        shutil.rmtree(store, ignore_errors=True)
        shutil.rmtree(scratch / "library", ignore_errors=True)
        indexed.append(run([*PLAIN, "index", store, str(book)], HF_HUB_OFFLINE="1"))
        added.append(run([UMPIRE, "add", str(book), "--game", "book"], PYTHONUNBUFFERED="1"))
    quick = quick_commands()
    rounds: dict[str, list[Run]] = defaultdict(list)
    typing, warm, reranking = [], [], []
    # By turns, so that a drifting machine slows both alike.
    for question in islice(cycle(QUESTIONS), runs):
        rounds["plain"].append(run([*PLAIN, "ask", store, question], HF_HUB_OFFLINE="1"))
        for name, command in {"ask": [UMPIRE, "ask", question], **quick}.items():
            rounds[name].append(run(command))
        typing.append(until_typing_shows())
        reranking += json.loads(run([*PLAIN, "warm", store, *QUESTIONS], HF_HUB_OFFLINE="1").output)[1:]
        warm += json.loads(run([sys.executable, "-c", WARM, *QUESTIONS]).output)[1:]
    answering, asking = middle(rounds["plain"]), middle(rounds["ask"])
    for name in quick:
        row(
            f"`{name}`", middle(rounds[name]).seconds, answering.seconds, 1 / 50 if name == "show" else 1 / 25
        )
    row("TUI ready for typing", median(typing), answering.seconds, 1 / 8)
    row("`ask`", asking.seconds, answering.seconds, 1 / 6)
    row("`ask`, peak memory", asking.megabytes, answering.megabytes, 0.6, "MB")
    row("A warm question", median(warm), median(reranking), 1 / 2)
    indexing, adding = middle(indexed), middle(added)
    row("`add`, until cases can be looked up", adding.first_output, indexing.seconds, 1 / 5)
    row("`add`, complete", adding.seconds, indexing.seconds, 1 / 2)
    if errata:
        row(
            "`add`, an errata sheet",
            run([UMPIRE, "add", str(errata), "--game", "book"]).seconds,
            indexing.seconds,
            None,
        )


def with_a_hundred_games(book: Path, scratch: Path, runs: int) -> None:
    print("\n| Median | 100 games | One game | Ratio | Target |\n|---|---|---|---|---|")
    run([UMPIRE, "add", str(book), "--game", "book"])
    commands = {"`show`": quick_commands()["show"], "`ask`": [UMPIRE, "ask", QUESTIONS[0]]}
    commands["`ask`, not found"] = [UMPIRE, "ask", "how do submarines lay mines?"]

    alone, crowded = scratch / "library", scratch / "crowded"
    shutil.copytree(alone, crowded)
    for number in range(99):
        for part in ("games", "cache"):
            shutil.copytree(alone / part / "book", crowded / part / f"other-{number}")
    os.sync()
    timers = {name: lambda command=command: run(command).seconds for name, command in commands.items()}
    for name, timer in (timers | {"TUI ready for typing": until_typing_shows}).items():
        seconds: dict[Path, list[float]] = {crowded: [], alone: []}
        # By turns, so that a drifting machine slows both alike.
        for home in [crowded, alone] * (2 * runs + 1):
            os.environ["UMPIRE_HOME"] = str(home)
            seconds[home].append(timer())
        row(name, median(seconds[crowded][1:]), median(seconds[alone][1:]), 1.2)


def as_the_book_grows(book: Path, scratch: Path) -> None:
    """The book's own cases as one text, repeated under new chapter numbers, with no two sentences alike."""
    print("\n| Times the book | Until cases can be looked up | Complete | Peak memory |\n|---|---|---|---|")
    run([UMPIRE, "add", str(book), "--game", "book"])
    cases = [case for case in json.loads(run([UMPIRE, "cases", "--json"]).output) if case["text"]]
    for times in (1, 2, 5, 10):
        lines = []
        for place, case in enumerate(cases * times):
            chapter, number = divmod(place, 20)
            if not number:
                lines.append(f"{chapter + 1}.0 CHAPTER {chapter + 1}")
            text = case["text"].replace(". ", f" in year {place}. ").replace("\n", "\n\n")
            lines.append(f"{chapter + 1}.{number + 1} {case['title']}\n\n{text}")
        (grown := scratch / f"times-{times}.txt").write_text("\n\n".join(lines), encoding="utf-8")
        found = run([UMPIRE, "add", str(grown), "--game", f"times-{times}"], PYTHONUNBUFFERED="1")
        print(
            f"| {times} | {found.first_output:.1f} s | {found.seconds:.1f} s | {found.megabytes:.0f} MB |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="a full rulebook with a sequence of play")
    parser.add_argument("--errata", type=Path, help="an errata sheet to add to it")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", default="commands,library,scale")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each run would compile the source anew
    run([UMPIRE, "models"])
    for part in options.only.split(","):
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            os.environ["UMPIRE_HOME"] = str(scratch / "library")
            if part == "commands":
                run(
                    [*PLAIN, "index", str(scratch / "first"), str(options.book)]
                )  # fetches the script's models
                run([*PLAIN, "warm", str(scratch / "first"), QUESTIONS[0]])
                against_the_plain_script(options.book, options.errata, scratch, options.runs)
            elif part == "library":
                with_a_hundred_games(options.book, scratch, options.runs)
            else:
                as_the_book_grows(options.book, scratch)


if __name__ == "__main__":
    main()
