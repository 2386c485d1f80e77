"""Turning a torch model into an optimised int8 ONNX graph."""

import warnings
from pathlib import Path

import onnxruntime  # type: ignore[import-untyped]
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic  # type: ignore[import-untyped]

from rules_index.search.models.exported import session_options
from rules_index.search.models.original import Original
from rules_index.search.models.prepared import GRAPH
from rules_index.search.models.tokenizing import save_tokenizer

_OPSET = 17
"""The first with layer normalisation as one operation."""
_WEIGHTS = "weights.bin"
"""Weights kept beside the graph are mapped into memory, where those inside it are read and then copied."""


class _Unpadded(torch.nn.Module):
    """The model for one text at a time, which needs no attention mask."""

    def __init__(self, original: Original, names: list[str]) -> None:
        super().__init__()
        self.model = original.line_scorer or original.model
        self._forward = original.forward
        self._names = names

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        tokens = dict(zip(self._names, inputs, strict=True))
        return self._forward({**tokens, "attention_mask": torch.ones_like(inputs[0])})


def export(original: Original, folder: Path) -> None:
    traced, quantised = folder / "traced.onnx", folder / "quantised.onnx"
    try:
        _trace(original, traced)
        # Without the reduced range, sums overflow on processors that lack VNNI.
        quantize_dynamic(traced, quantised, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
        _optimise(quantised, folder / GRAPH)
    finally:
        traced.unlink(missing_ok=True)
        quantised.unlink(missing_ok=True)
    save_tokenizer(folder, original.tokenizer.backend_tokenizer.to_str())


def _trace(original: Original, path: Path) -> None:
    example = original.tokenizer(
        "May a unit move?", "A unit may move once in each turn.", return_tensors="pt"
    )
    names = [name for name in ("input_ids", "token_type_ids") if name in example]
    names = names[:1] if original.line_scorer else names
    # The tracer warns of anything that might not carry over; the agreement check finds what did not.
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Unpadded(original, names).eval(),
            tuple(example[name] for name in names),
            str(path),
            input_names=names,
            output_names=["output"],
            dynamic_axes={name: {1: "tokens"} for name in names},
            opset_version=_OPSET,
            dynamo=False,
        )


def _optimise(source: Path, target: Path) -> None:
    options = session_options()
    # The highest level whose result does not depend on the processor, so the cache can be carried.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(target)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", _WEIGHTS)
    onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
