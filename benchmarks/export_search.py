"""How often the export's search has the right case among its first three, beside `ask` on keywords.

    python benchmarks/export_search.py [SET.jsonl | FOLDER ...] [--keep FOLDER]

Each game is exported, and each answerable question is typed into the page in Chromium. Both are marked
alike: by whether one of the first three cases, rulings or amendments holds the evidence. `passage` is the
stricter mark of accuracy.py, which only `ask` can be given, since it counts just the excerpt that is shown.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from question_sets import OWN_SETS, Question, by_game, read_questions

from assistant.answer.ask import Asker
from assistant.export.files import write_export
from assistant.session import GameSession
from rules_index.library import Game, Library
from rules_index.search.entries import to_entries

FIRST_THREE = """(question) => {
  showResults(question);
  return [...document.querySelectorAll("#results a")].slice(0, 3).map((link) => link.dataset.found);
}"""


def measure(
    page: Page, library: Library, game: Game, questions: list[Question], folder: Path
) -> list[list[bool]]:
    """For each question: whether the export found it, whether `ask` did, and whether in the passage shown."""
    page.goto(Path(write_export(GameSession(library, game), folder / "export.html").file).as_uri())
    rulebook, asker = game.rulebook(), Asker(game)
    entries = to_entries(rulebook)

    def holds(question: Question, ids: list[str]) -> bool:
        found = (each for each in entries if each.id in ids)
        texts = ((" ".join([each.context, *(line.text for line in each.lines)]), each.case) for each in found)
        return any(question.answered_by(text, case) for text, case in texts)

    marks = []
    for question in (each for each in questions if each.answerable):
        ranked = asker.find(question.question, keywords_only=True).ranking.best
        passages = asker.ask(question.question, keywords_only=True).passages[:3]
        marks.append(
            [
                holds(question, page.evaluate(FIRST_THREE, question.question)),
                holds(question, [each.entry.id for each in ranked[:3]]),
                any(question.answered_by(each.text, each.case) for each in passages),
            ]
        )
    return marks


def row(name: str, marks: list[list[bool]]) -> str:
    return f"{name:40}{len(marks):6}" + "".join(
        f"{sum(each) / len(marks):9.3f}" for each in zip(*marks, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "sets", nargs="*", type=Path, default=OWN_SETS, help="question files, or folders of them"
    )
    parser.add_argument("--keep", type=Path, help="a folder that keeps the imports between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        library = Library((options.keep or Path(scratch)) / "library")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        print(f"{'':40}{'asked':>6}{'export':>9}{'ask':>9}{'passage':>9}")
        everything = []
        for game, questions in by_game(library, read_questions(options.sets)):
            marks = measure(page, library, game, questions, Path(scratch))
            print(row(game.slug, marks), flush=True)
            everything += marks
        print(row("All", everything))


if __name__ == "__main__":
    main()
