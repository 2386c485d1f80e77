"""Running an exported model with onnxruntime, which starts far sooner than torch.

Texts go through one at a time, a core to each. Nothing is spent on padding, and a text's result never
depends on its neighbours, as it would in a batch, whose activations are quantised on one scale.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Read once, when onnxruntime is first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime  # type: ignore[import-untyped]

from rules_index.search.models.prepared import GRAPH
from rules_index.search.models.runtime import Floats, Relevance, to_relevance
from rules_index.search.models.tokenizing import Tokens, open_tokenizer

_MOST_CORES = 8
_ERRORS_ONLY = 3


class Exported:
    def __init__(self, folder: Path, max_tokens: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = session_options()
        # The graph was optimised when it was exported.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._tokenizer = open_tokenizer(folder, max_tokens)
        self._workers = ThreadPoolExecutor(min(_cores(), _MOST_CORES), "model")

    def embed(self, texts: Sequence[str]) -> Floats:
        return np.stack(self._run_all(self._tokenizer.encode([(text,) for text in texts])))

    def score(self, question: str, texts: Sequence[str]) -> list[Relevance]:
        pairs = self._tokenizer.encode([(question, text) for text in texts])
        return [
            to_relevance(logits.tolist(), pair.encoding)
            for logits, pair in zip(self._run_all(pairs), pairs, strict=True)
        ]

    def _run_all(self, texts: list[Tokens]) -> list[Floats]:
        # Longest first, so that the cores finish together.
        order = sorted(range(len(texts)), key=lambda index: -len(texts[index].ids))
        results = dict(zip(order, self._workers.map(self._run, [texts[i] for i in order]), strict=True))
        return [results[index] for index in range(len(texts))]

    def _run(self, tokens: Tokens) -> Floats:
        given = {"input_ids": tokens.ids, "token_type_ids": tokens.encoding.type_ids}
        feed = {name: np.array([given[name]], np.int64) for name in self._inputs}
        result: Floats = self._session.run(None, feed)[0][0]
        return result


def session_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = _ERRORS_ONLY
    # Lengths vary, so memory planned for one text is of no use to the next.
    options.enable_mem_pattern = False
    return options


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
