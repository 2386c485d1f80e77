"""A model as its publisher defined it, run by sentence-transformers on torch.

It is what gets exported, what the export is checked against, and what serves where the export fails.
"""

import shutil
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from tqdm import tqdm  # type: ignore[import-untyped]

from rules_index.search.models.adapter import merge
from rules_index.search.models.choice import Role
from rules_index.search.models.line_scorer import MOST_TOKENS, LineScorer
from rules_index.search.models.runtime import Floats, Relevance, to_relevance

_MOST_TOKENS = 512
"""Passages are far shorter, and attention's cost grows with the square of a pasted page's length."""


class Original:
    def __init__(self, role: Role, folder: Path, adapter: Path | None = None) -> None:
        # tqdm's own lock is one between processes, and making that fails where Textual has captured stderr.
        tqdm.set_lock(threading.RLock())
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        self.role = role
        self.model, self.tokenizer = _load(role, str(folder))
        self.model.eval()
        self._published = folder if adapter else None
        self.line_scorer: LineScorer | None = None
        if adapter and role == "reranker":
            self.line_scorer = LineScorer(self.model.model).eval()
        if adapter:
            merge(self.line_scorer or self.model[0].auto_model, adapter)
        most = MOST_TOKENS if self.line_scorer else _MOST_TOKENS
        self.max_tokens: int = min(self.tokenizer.model_max_length, self.model.max_seq_length, most)
        self.model.max_seq_length = self.max_tokens

    def prompt(self, *names: str) -> str:
        prompts = self.model.prompts if self.role == "embedder" else {}
        return next((prompts[name] for name in names if prompts.get(name)), "")

    def save(self, folder: Path) -> None:
        if self._published:
            shutil.copytree(self._published, folder)  # since the adapter is merged at each start
        elif self.role == "embedder":
            self.model.save(str(folder), create_model_card=False)
        else:
            self.model.save_pretrained(str(folder))

    def embed(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.model.encode(list(texts), prompt="", show_progress_bar=False), np.float32)

    def score(self, question: str, texts: Sequence[str]) -> list[Relevance]:
        if self.line_scorer:
            pairs = self.tokenizer(
                [question] * len(texts), list(texts), truncation=True, max_length=self.max_tokens
            ).encodings
            with torch.inference_mode():
                outputs = self.line_scorer([torch.tensor(pair.ids) for pair in pairs])
            return [to_relevance(logits.tolist(), pair) for logits, pair in zip(outputs, pairs, strict=True)]
        logits = self.model.predict(
            [(question, text) for text in texts], activation_fn=torch.nn.Identity(), show_progress_bar=False
        )
        return [Relevance(float(logit)) for logit in logits]

    def forward(self, tokens: dict[str, torch.Tensor]) -> torch.Tensor:
        """From tokens to the role's output, pooling and all: the part that is exported."""
        if self.line_scorer:
            return torch.stack(self.line_scorer([tokens["input_ids"][0]]))
        result: torch.Tensor = self.model(tokens)[
            "sentence_embedding" if self.role == "embedder" else "scores"
        ]
        return result


def _load(role: Role, folder: str) -> tuple[Any, Any]:
    # Weights stored as bfloat16 run several times slower on most CPUs, and only eager attention traces well.
    settings: dict[str, Any] = {"dtype": torch.float32, "attn_implementation": "eager"}
    if role == "reranker":
        # Given any other model, CrossEncoder adds a scoring head of random weights without complaint.
        kinds = transformers.AutoConfig.from_pretrained(folder, local_files_only=True).architectures or []
        is_whole = (Path(folder) / "modules.json").exists() and "CrossEncoder" in _declared_type(folder)
        if not is_whole and not any(kind.endswith("ForSequenceClassification") for kind in kinds):
            raise ValueError("it is not a cross-encoder")
    kind = SentenceTransformer if role == "embedder" else CrossEncoder
    model = kind(folder, device="cpu", local_files_only=True, model_kwargs=settings)
    return model, model.tokenizer


def _declared_type(folder: str) -> str:
    path = Path(folder) / "config_sentence_transformers.json"
    return path.read_text(encoding="utf-8") if path.exists() else ""
