"""The player's judge, as it is stored and as `umpire judge --json` prints it."""

from typing import Literal

from msgspec import Struct

from assistant.reason.endpoint import SECONDS, Endpoint, allowed_seconds


class Calibration(Struct, frozen=True):
    weights: dict[str, float]
    """By signal: "stock" is the stock ranker's, and the others are the judge's."""
    threshold: float
    """The least confidence at which the judge's choice is an Answer."""


class Marks(Struct, frozen=True):
    """Shares from 0 to 1, as docs/answers.md defines them. None where no question counted."""

    first: float | None
    trust: float | None
    sure: float | None
    declined: float | None


class ExamResult(Struct, frozen=True):
    passed: bool
    asked: int
    stopped_early: bool
    """True if it fell so far behind the stock ranker that the rest was not asked."""
    stock: Marks
    judged: Marks
    """With the judge. Each question is marked under weights that were fitted to other questions."""
    first_alone: float | None
    """The share of answerable questions on which the judge's own choice was right."""
    faults: dict[str, int]
    """The questions that got no usable reply, by cause."""
    seconds: float
    """The median for a question."""
    search: Literal["full", "keywords"]
    """The stock ranking that it was compared with."""
    calibration: Calibration


class JudgeSetup(Struct, frozen=True):
    kind: Literal["server", "reranker"]
    model: str
    url: str = ""
    on: bool = True
    prose: bool = False
    """Whether a generated line follows each answer."""
    timeout: float = SECONDS
    context: int | None = None
    """In tokens, as the player gave it or the server last told it."""
    context_from: str | None = None
    """Where the server tells its context. None if it does not, or the player gave the figure."""
    key_in_keyring: bool = False
    forwards_to: str = ""
    device: str = ""
    """Where a reranker ran in its exam: "cpu", "cuda" or "mps"."""
    exam: ExamResult | None = None

    @property
    def endpoint(self) -> Endpoint | None:
        if self.kind != "server":
            return None
        seconds = allowed_seconds(self.timeout)
        return Endpoint(self.url, self.model, seconds, self.key_in_keyring, self.forwards_to)

    @property
    def passed(self) -> bool:
        return bool(self.exam and self.exam.passed)

    @property
    def has_a_say(self) -> bool:
        return self.on and self.passed


class Examined(Struct, frozen=True):
    examined: JudgeSetup
    judge: JudgeSetup
    """The one that is now stored: a model that fails does not take the place of one that passed."""


class Offer(Struct, frozen=True):
    """A model that is running on this machine."""

    url: str
    model: str
