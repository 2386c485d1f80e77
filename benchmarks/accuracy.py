"""How often Umpire's answers are right, on any labelled questions.

    python benchmarks/accuracy.py [SET.jsonl | FOLDER ...] [--stages] [--misses]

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

from fit_weights import Trial, learn
from judge_requests import measure_judge
from question_sets import HEADER, OWN_SETS, Marks, Question, by_game, mark, read_questions, summary
from remembered import Memory, RememberingJudge

from assistant.answer.ask import Asker
from rules_index.library import Game, Library
from rules_index.search.index import build_index
from rules_index.search.judge import Judge, Spans
from rules_index.search.lexicon import Lexicon, load_lexicon
from rules_index.search.models import fetch_models
from rules_index.search.query import read_question
from rules_index.search.weights import stock_weights

Games = Sequence[tuple[Game, list[Question]]]

# Each stage's name, whether it has the lexicon, and how many of the three models.
STAGES = (
    ("keywords and structure", False, 0),
    ("+ the lexicon", True, 0),
    ("+ vectors", True, 1),
    ("+ the reranker", True, 2),
    ("+ the reader", True, 3),
)


class FirstModels:
    """A judge that has only the first few of the embedder, the reranker and the reader."""

    def __init__(self, judge: Judge, count: int) -> None:
        self._judge, self._count = judge, count

    def similarities(self, question: str) -> Sequence[float]:
        return self._judge.similarities(question)

    def relevance(self, question: str, texts: Sequence[str]) -> Sequence[float]:
        return self._judge.relevance(question, texts) if self._count > 1 else []

    def read(self, question: str, texts: Sequence[str]) -> Sequence[tuple[float, Spans]]:
        return self._judge.read(question, texts) if self._count > 2 else []


def measure(games: Games, keywords_only: bool, misses: bool) -> None:
    marked: dict[tuple[str, str], list[Marks]] = defaultdict(list)
    seconds, modes = [], set()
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
    print(f"Search: {', '.join(sorted(modes))}. Median CPU time for a question: {median(seconds):.2f} s.")


def measure_stages(games: Games, memory: Memory) -> None:
    """Each stage gets weights of its own, and each game is marked under weights from the others."""
    books = []
    for game, questions in games:
        rulebook = game.rulebook()
        index = build_index(rulebook)
        books.append((rulebook, index, RememberingJudge(fetch_models(), memory, index.readings), questions))
    print(HEADER)
    for name, with_lexicon, models in STAGES:
        trials = []
        for rulebook, index, judge, questions in books:
            lexicon = load_lexicon((), rulebook.terms) if with_lexicon else Lexicon()
            first = FirstModels(judge, models) if models else None
            trials += [
                Trial(q, rulebook, index, read_question(q.question, index, lexicon), first) for q in questions
            ]
        _, marked = learn(trials, stock_weights()["full" if models else "keywords"], rounds=1)
        print(summary(name, marked), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "sets", nargs="*", type=Path, default=OWN_SETS, help="question files, or folders of them"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the imports and model scores between runs"
    )
    parser.add_argument("--keywords", action="store_true", help="search without the models")
    parser.add_argument("--misses", action="store_true", help="print each question that fell short")
    parser.add_argument("--stages", action="store_true", help="what each stage adds; needs two games or more")
    parser.add_argument("--requests", type=Path, help="write a judge's requests that have no reply yet here")
    parser.add_argument("--replies", type=Path, help="mark a language model's replies to those requests")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        games = by_game(Library(folder / "library"), read_questions(options.sets))
        if len(games) < 1 + options.stages:
            parser.error("there are too few games in those questions.")
        if options.stages:
            measure_stages(games, Memory(folder / "scores.sqlite"))
        elif options.requests or options.replies:
            measure_judge(games, options.requests, options.replies, options.keywords, options.misses)
        else:
            measure(games, options.keywords, options.misses)


if __name__ == "__main__":
    main()
