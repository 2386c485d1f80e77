"""The one progress bar for getting the models, and the stretch of it that each piece of work fills."""

from rules_index.progress import Progress

TASK = "Getting the models (once only)"
STEPS = 1000
"""The length of the whole bar."""


def stretch(progress: Progress, start: float, stop: float) -> Progress:
    """Progress that fills only a part of the bar: with 0.2 and 0.6, work that is half done shows as 40%."""

    def report(task: str, done: int, total: int) -> None:
        share = min(done / total, 1) if total else 0
        progress(TASK, round(STEPS * (start + share * (stop - start))), STEPS)

    return report
