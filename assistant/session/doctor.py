"""The whole installation examined: the library, its cache, and the models."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from assistant.judge.stored import read_setup
from assistant.play.corrections import corrections_of
from assistant.play.guides import guide_for
from assistant.play.saves import Saves
from rules_index.library import Game
from rules_index.library.home import Home, default_path
from rules_index.library.repair import Diagnosis, Opener, examine
from rules_index.progress import Progress
from rules_index.search.models import ModelReport, check_models, fetch_models, what_search_runs_on


def examine_all(progress: Progress, settings: Sequence[Callable[[Path], object]] = ()) -> list[Diagnosis]:
    """Damaged models are fetched again. Ones never fetched are left to `umpire models`, or to first use.

    `settings` are the front ends' readers of their own files, given the library's folder.
    """
    home = Home(default_path())
    found = examine(
        home, progress, _play_files, [partial(read, home.path) for read in (read_setup, *settings)]
    )
    reports = check_models()
    if any(report.state == "damaged" for report in reports):
        reports = check_models(repair=True, progress=progress)
    return [*found, *_of_search(reports)]


def download_models(progress: Progress) -> list[Diagnosis]:
    fetch_models(progress)
    return _of_search(check_models())


def _of_search(reports: list[ModelReport]) -> list[Diagnosis]:
    return [*map(of_model, reports), Diagnosis("models", "ok", what_search_runs_on(reports))]


def of_model(report: ModelReport) -> Diagnosis:
    message = f"The {report.role}, {report.source}, is {report.state}. {report.detail}".strip()
    return Diagnosis(
        "models", "problem" if report.state == "damaged" else "repaired" if report.repaired else "ok", message
    )


def _play_files(game: Game) -> list[Opener]:
    """The saved games, the corrections and the sequence of play."""
    if not game.folder.exists():
        return []
    saves = Saves(game)
    return [
        *(partial(saves.read, file) for file in saves.files()),
        partial(corrections_of, game),
        lambda: guide_for(game, game.rulebook()),
    ]
