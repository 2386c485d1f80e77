"""The models behind search: fetched once, exported to int8 ONNX, and then served without torch."""

from rules_index.search.models.health import ModelReport, check_models, what_search_runs_on
from rules_index.search.models.loading import Models, fetch_models, load_models, why_absent
from rules_index.search.models.serving import Embedder, Reranker

__all__ = [
    "Embedder",
    "ModelReport",
    "Models",
    "Reranker",
    "check_models",
    "fetch_models",
    "load_models",
    "what_search_runs_on",
    "why_absent",
]
