"""What `umpire doctor` says about the models, and does about them."""

from dataclasses import dataclass
from typing import Literal

from rules_index.errors import UmpireError
from rules_index.progress import Progress, silent
from rules_index.search.models import installed, prepared
from rules_index.search.models.choice import Choice, Role, chosen, switched_off
from rules_index.search.models.loading import PATIENT_SECONDS, forget
from rules_index.search.models.starting import will_start

_RUNTIMES = {"ready": "onnxruntime", "slow": "torch"}


@dataclass(frozen=True)
class ModelReport:
    role: Role
    source: str
    state: Literal["ready", "slow", "missing", "damaged", "unavailable", "off"]
    """A slow model works, through torch, because it could not be exported. An unavailable one cannot be
    prepared with the libraries that are installed."""
    detail: str
    repaired: bool = False


def check_models(repair: bool = False, progress: Progress = silent) -> list[ModelReport]:
    """A report on each chosen model. Repairing fetches whatever is missing or damaged."""
    before = [_report(choice) for choice in chosen()]
    broken = {report.role for report in before if report.state in ("missing", "damaged")}
    if not (repair and broken):
        return before
    from rules_index.search.models.fetching import fetch

    forget()
    try:
        fetch(progress, PATIENT_SECONDS)
        failure = None
    except UmpireError as error:
        failure = error.message
    return [_report(choice, failure, was_broken=choice.role in broken) for choice in chosen()]


def what_search_runs_on(reports: list[ModelReport]) -> str:
    if any(report.state not in _RUNTIMES for report in reports):
        return "Search runs on keywords only."
    runtimes = " and ".join(dict.fromkeys(_RUNTIMES[report.state] for report in reports))
    store = "chromadb" if installed.has_chromadb() else "numpy, since chromadb is not installed"
    return f"Search runs on keywords and the models. They run on {runtimes}, and their vectors on {store}."


def _report(choice: Choice, failure: str | None = None, was_broken: bool = False) -> ModelReport:
    role, source = choice.role, choice.source
    if switched_off():
        return ModelReport(role, source, "off", "Switched off by UMPIRE_MODELS.")
    manifest = prepared.find(choice)
    if manifest is None or not will_start(choice, manifest):
        return _unusable(choice, manifest, failure)
    revision = f"Revision {manifest.revision[:12]}"
    if manifest.fallback:
        again = f" Delete {choice.folder} to export it again." if installed.has_onnxruntime() else ""
        detail = f"{revision} runs on torch: {manifest.fallback}.{again}"
        return ModelReport(role, source, "slow", detail, was_broken)
    detail = f"{revision}, int8 ONNX, agreement with the original {manifest.agreement}."
    return ModelReport(role, source, "ready", detail, was_broken)


def _unusable(choice: Choice, manifest: prepared.Manifest | None, failure: str | None) -> ModelReport:
    role, source = choice.role, choice.source
    has_files = any(choice.folder.glob("*"))
    if why := installed.why_unpreparable():
        if not has_files or not installed.has_onnxruntime() or (manifest and manifest.fallback):
            return ModelReport(role, source, "unavailable", why)
        fault = "This onnxruntime cannot run its files." if manifest else "Its files fail their checksums."
        return ModelReport(role, source, "damaged", f"{fault} {why}")
    if has_files:
        return ModelReport(role, source, "damaged", failure or "Damaged or out of date. Run `umpire doctor`.")
    return ModelReport(role, source, "missing", failure or "Not fetched yet. Run `umpire models`.")
