"""What `umpire doctor` says about the models, and does about them."""

from dataclasses import dataclass
from typing import Literal

from rules_index.errors import UmpireError
from rules_index.progress import Progress, silent
from rules_index.search.models import prepared
from rules_index.search.models.choice import Choice, Role, chosen, switched_off
from rules_index.search.models.loading import PATIENT_SECONDS, forget
from rules_index.search.models.starting import will_start


@dataclass(frozen=True)
class ModelReport:
    role: Role
    source: str
    state: Literal["ready", "slow", "missing", "damaged", "off"]
    """A slow model works, through torch, because it could not be exported."""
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


def _report(choice: Choice, failure: str | None = None, was_broken: bool = False) -> ModelReport:
    role, source = choice.role, choice.source
    if switched_off():
        return ModelReport(role, source, "off", "Switched off by UMPIRE_MODELS.")
    manifest = prepared.find(choice)
    if manifest is None or not will_start(choice, manifest):
        if any(choice.folder.glob("*")):
            return ModelReport(
                role, source, "damaged", failure or "Damaged or out of date. Run `umpire doctor`."
            )
        return ModelReport(role, source, "missing", failure or "Not fetched yet. Run `umpire models`.")
    revision = f"Revision {manifest.revision[:12]}"
    if manifest.fallback:
        detail = f"{revision} runs on torch: {manifest.fallback}. Delete {choice.folder} to export it again."
        return ModelReport(role, source, "slow", detail, was_broken)
    detail = f"{revision}, int8 ONNX, agreement with the original {manifest.agreement}."
    return ModelReport(role, source, "ready", detail, was_broken)
