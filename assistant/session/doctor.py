"""The whole installation examined: the library, its cache, and the models."""

from rules_index.library.home import Home, default_path
from rules_index.library.repair import Diagnosis, examine
from rules_index.progress import Progress
from rules_index.search.models import ModelReport, check_models, fetch_models


def examine_all(progress: Progress) -> list[Diagnosis]:
    """Damaged models are fetched again. Ones never fetched are left to `umpire models`, or to first use."""
    found = examine(Home(default_path()), progress)
    reports = check_models()
    if any(report.state == "damaged" for report in reports):
        reports = check_models(repair=True, progress=progress)
    return [*found, *map(of_model, reports)]


def download_models(progress: Progress) -> list[Diagnosis]:
    fetch_models(progress)
    return [of_model(report) for report in check_models()]


def of_model(report: ModelReport) -> Diagnosis:
    message = f"The {report.role}, {report.source}, is {report.state}. {report.detail}".strip()
    return Diagnosis(
        "models", "problem" if report.state == "damaged" else "repaired" if report.repaired else "ok", message
    )
