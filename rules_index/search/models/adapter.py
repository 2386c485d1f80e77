"""A tuning of a published model: low-rank changes to some of its matrices, and a few whole new weights."""

from pathlib import Path

import torch
from safetensors.torch import load_file

DOWN, UP = ".down", ".up"
"""The two factors of a matrix's change are stored under the matrix's name, with these endings."""


def merge(model: torch.nn.Module, adapter: Path) -> None:
    """Add a tuning to the published weights."""
    tensors = {name: tensor.float() for name, tensor in load_file(adapter).items()}
    with torch.no_grad():
        for name, weight in model.named_parameters():
            if name + UP in tensors:
                weight.add_(tensors.pop(name + UP) @ tensors.pop(name + DOWN))
            elif name in tensors:
                weight.copy_(tensors.pop(name))
    if tensors:
        raise ValueError(f"it has no weight named {min(tensors)}, which {adapter.name} tunes")
