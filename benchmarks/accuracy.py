"""How often Umpire's answers are right, on any labelled questions.

    python benchmarks/accuracy.py [SET.jsonl | FOLDER ...] [--misses]

With no set, it asks the project's own questions of the bundled games. docs/answers.md describes
the files and the marks. These figures are for the weights as shipped: for figures on games that
the weights never saw, see fit_weights.py.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from judge_requests import measure_judge
from question_sets import (
    HEADER,
    OWN_SETS,
    Marks,
    Question,
    by_game,
    calibration_table,
    mark,
    read_questions,
    summary,
)

from assistant.answer.ask import Asker
from rules_index.library import Game, Library

Games = Sequence[tuple[Game, list[Question]]]


def measure(games: Games, keywords_only: bool, misses: bool) -> None:
    marked: dict[tuple[str, str], list[Marks]] = defaultdict(list)
    seconds, modes, outcomes = [], set(), []
    for game, questions in games:
        asker = Asker(game)
        if not keywords_only:
            asker.prepare()
        for question in questions:
            start = time.process_time()
            answer = asker.ask(question.question)
            seconds.append(time.process_time() - start)
            modes.add(answer.search)
            marks = mark(question, answer)
            if question.judged:
                outcomes.append((answer.confidence, marks.get("first", False)))
            marked[question.set, question.game].append(marks)
            if misses and (failed := [name for name, held in marks.items() if not held and name != "sure"]):
                quote = answer.passages[0].quote if answer.passages else ""
                print(f"{question.id} misses {', '.join(failed)}: {question.question}")
                print(f"    {answer.status}: {quote!r}")
    print(HEADER)
    for name in dict.fromkeys(name for name, _ in marked):
        own = {game: marks for (set_, game), marks in marked.items() if set_ == name}
        print(summary(name, [each for marks in own.values() for each in marks]))
        for game_name, marks in own.items():
            print(summary(f"  {game_name}", marks))
    print(calibration_table(outcomes))
    print(f"Search: {', '.join(sorted(modes))}. Median CPU time for a question: {median(seconds):.2f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "sets", nargs="*", type=Path, default=OWN_SETS, help="question files, or folders of them"
    )
    parser.add_argument("--keep", type=Path, help="a folder that keeps the imports between runs")
    parser.add_argument("--keywords", action="store_true", help="search without the models")
    parser.add_argument("--misses", action="store_true", help="print each question that fell short")
    parser.add_argument("--requests", type=Path, help="write a judge's requests that have no reply yet here")
    parser.add_argument("--replies", type=Path, help="mark a language model's replies to those requests")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        games = by_game(Library(folder / "library"), read_questions(options.sets))
        if not games:
            parser.error("there are no questions in those files.")
        if options.requests or options.replies:
            measure_judge(games, options.requests, options.replies, options.keywords, options.misses)
        else:
            measure(games, options.keywords, options.misses)


if __name__ == "__main__":
    main()
