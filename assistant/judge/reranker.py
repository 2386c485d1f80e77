"""A large published reranker as the judge, run by sentence-transformers on a GPU if there is one."""

import os
import threading
from pathlib import Path
from typing import Any

from assistant.judge.opinion import Opinion, Search, Signals
from assistant.reason.chat import Cancelled, ModelError, never
from assistant.reason.endpoint import Endpoint
from rules_index.search.models.choice import switched_off
from rules_index.search.models.installed import has_torch
from rules_index.search.searcher import Found
from rules_index.search.windows import reading_of

SUGGESTED = (
    "Alibaba-NLP/gte-reranker-modernbert-base",
    "BAAI/bge-reranker-v2-m3",
    "Qwen/Qwen3-Reranker-0.6B",
)
"""The smallest first, which is the default."""

_PASSAGES = 24
"""Each costs a pass through the model, and few answers lie farther down."""
_MOST_TOKENS = 512
_BATCH = 8
_SCORING_ARCHITECTURES = ("ForSequenceClassification", "ForCausalLM")
"""Given any other model, sentence-transformers adds a scoring head of random weights."""


class RerankerJudge:
    endpoint: Endpoint | None = None

    def __init__(self, source: str) -> None:
        """`source` is a name on the model hub, or a folder's absolute path."""
        self.name = Path(source).name
        self._source = source
        self._model: Any = None
        self._lock = threading.Lock()

    def load(self, fetch: bool = False) -> str:
        """Start the model, and give the device that it runs on. Only `fetch` may use the network."""
        with self._lock:
            if self._model is None:
                self._model = _load(self._source, fetch)
            return str(self._model.device.type)

    def consider(self, question: str, found: Found, search: Search, cancelled: Cancelled = never) -> Opinion:
        self.load()
        candidates = found.ranking.best[:_PASSAGES]
        pairs = [(question, reading_of(each.entry, each.excerpt)) for each in candidates]
        with self._lock:
            if cancelled():
                raise ModelError("cancelled", "the question was dropped")
            logits = _score(self._model, pairs)
        signals: list[Signals] = [{"relevance": logit} for logit in logits]
        return Opinion(candidates, [*signals, {}], logits.index(max(logits)), sure=True, graded=True)


def _load(source: str, fetch: bool) -> Any:
    if switched_off():
        raise ModelError("rejected", "the models are switched off by UMPIRE_MODELS")
    if not has_torch():
        raise ModelError(
            "rejected", "it needs torch and sentence-transformers, which this installation lacks"
        )
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import torch
    import transformers
    from sentence_transformers import CrossEncoder
    from sentence_transformers.util import get_device_name
    from tqdm import tqdm  # type: ignore[import-untyped]

    tqdm.set_lock(threading.RLock())  # its own lock cannot be made where Textual has captured stderr
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    device = get_device_name()
    try:
        config = transformers.AutoConfig.from_pretrained(
            source, local_files_only=not fetch, trust_remote_code=False
        )
        if not any(kind.endswith(_SCORING_ARCHITECTURES) for kind in config.architectures or ()):
            raise ValueError("it is not a reranker")
        model = CrossEncoder(
            source,
            device=device,
            local_files_only=not fetch,
            # Half precision is several times slower on most CPUs.
            model_kwargs={"dtype": torch.float32 if device == "cpu" else "auto"},
        )
    except OSError:
        lacking = (
            "it is not on the model hub, or the hub cannot be reached" if fetch else "its files are gone"
        )
        cause = "its folder holds no model" if Path(source).is_absolute() else lacking
        raise ModelError("unreachable", cause) from None
    except Exception as error:  # each architecture fails in a way of its own
        raise ModelError("rejected", f"it cannot be run ({_brief(error)})") from None
    model.max_seq_length = min(model.max_seq_length or _MOST_TOKENS, _MOST_TOKENS)
    return model


def _score(model: Any, pairs: list[tuple[str, str]]) -> list[float]:
    import torch

    try:
        scores = model.predict(
            pairs, batch_size=_BATCH, activation_fn=torch.nn.Identity(), show_progress_bar=False
        )
    except Exception as error:  # such as a GPU that is out of memory
        raise ModelError("rejected", f"it could not score the passages ({_brief(error)})") from None
    if scores.shape != (len(pairs),) or not torch.as_tensor(scores).isfinite().all():
        raise ModelError("nonsense", "it does not give one score for each passage")
    return [float(score) for score in scores]


def _brief(error: Exception) -> str:
    return " ".join(str(error).split())[:120].rstrip(".") or type(error).__name__
