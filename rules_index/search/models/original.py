"""A model as its publisher defined it, run by sentence-transformers on torch.

It is what gets exported, what the export is checked against, and what serves where the export fails.
"""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from tqdm import tqdm  # type: ignore[import-untyped]

from rules_index.search.models.choice import Role
from rules_index.search.models.exported import offsets_in_text
from rules_index.search.models.serving import Floats, Marks

_MOST_TOKENS = 512
"""Passages are far shorter, and attention's cost grows with the square of a pasted page's length."""


class Original:
    def __init__(self, role: Role, folder: Path) -> None:
        # tqdm's own lock is one between processes, and making that fails where Textual has captured stderr.
        tqdm.set_lock(threading.RLock())
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        self.role = role
        self.model, self.tokenizer = _load(role, str(folder))
        self.model.eval()
        self.max_tokens: int = min(self.tokenizer.model_max_length, _MOST_TOKENS)
        if role != "reader":
            self.model.max_seq_length = self.max_tokens = min(self.model.max_seq_length, self.max_tokens)

    def prompt(self, *names: str) -> str:
        prompts = self.model.prompts if self.role == "embedder" else {}
        return next((prompts[name] for name in names if prompts.get(name)), "")

    def save(self, folder: Path) -> None:
        if self.role == "reader":
            self.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
        elif self.role == "embedder":
            self.model.save(str(folder), create_model_card=False)
        else:
            self.model.save_pretrained(str(folder))

    def embed(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.model.encode(list(texts), prompt="", show_progress_bar=False), np.float32)

    def score(self, question: str, texts: Sequence[str]) -> list[float]:
        pairs = [(question, text) for text in texts]
        logits = self.model.predict(pairs, activation_fn=torch.nn.Identity(), show_progress_bar=False)
        return [float(logit) for logit in logits]

    def mark(self, question: str, texts: Sequence[str]) -> list[Marks]:
        marked = []
        for text in texts:
            pair = self.tokenizer(
                [question], [text], truncation=True, max_length=self.max_tokens, return_tensors="pt"
            )
            with torch.inference_mode():
                logits = self.forward(dict(pair))[0].numpy()
            marked.append(Marks(logits, offsets_in_text(pair.encodings[0])))
        return marked

    def forward(self, tokens: dict[str, torch.Tensor]) -> torch.Tensor:
        """From tokens to the role's output, pooling and all: the part that is exported."""
        if self.role == "reader":
            output = self.model(**tokens)
            return torch.stack([output.start_logits, output.end_logits], dim=-1)
        result: torch.Tensor = self.model(tokens)[
            "sentence_embedding" if self.role == "embedder" else "scores"
        ]
        return result


def _load(role: Role, folder: str) -> tuple[Any, Any]:
    # Weights stored as bfloat16 run several times slower on most CPUs, and only eager attention traces well.
    settings: dict[str, Any] = {"dtype": torch.float32, "attn_implementation": "eager"}
    if role == "reader":
        reader, report = transformers.AutoModelForQuestionAnswering.from_pretrained(
            folder, local_files_only=True, output_loading_info=True, **settings
        )
        if report["missing_keys"]:
            raise ValueError("it was not trained to pick out answers")
        return reader, transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True)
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
