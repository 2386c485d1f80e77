"""What tuning the embedder and tuning the reranker share: the options, the optimiser and the adapter."""

import argparse
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from rules_index.progress import silent
from rules_index.search.models.adapter import DOWN, UP
from rules_index.search.models.choice import STOCK, Choice, Role, adapter_of
from rules_index.search.models.download import obtain

SEED = 1
RANK, SCALE = 16, 2
WARM_UP_STEPS, STEPS_A_CHECKPOINT = 20, 20
FACTORS = {".lora_A.default.weight": f".weight{DOWN}", ".lora_B.default.weight": f".weight{UP}"}
"""peft's names for the factors of a change, and an adapter's."""

Batch = TypeVar("Batch")


def published(role: Role) -> Path:
    return obtain(Choice(role, STOCK[role]), silent, patience=60)[0]


def add_factors(model: nn.Module, matrices: str) -> None:
    """Freeze the model, and give a low-rank change to each matrix whose name matches."""
    inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=RANK * SCALE, target_modules=matrices), model)


def tuned_weights(model: nn.Module) -> dict[str, Tensor]:
    """Under the names that they have in an adapter."""
    tuned = {}
    for name, weight in model.named_parameters():
        for theirs, ours in FACTORS.items():
            name = name.replace(theirs, ours)
        if weight.requires_grad:
            tuned[name] = weight
    return tuned


def tune(
    model: nn.Module,
    batches: Sequence[Batch],
    losses_of: Callable[[Batch], Iterable[Tensor]],
    rate_of: Callable[[str], float],
    adapter: Path,
    start: Path | None,
) -> None:
    """Take a step for each batch, whose losses add up, and write `adapter`.

    `rate_of` gives the learning rate for a weight's name. `start` is an adapter to go on from.
    """
    tuned = tuned_weights(model)
    for name, weight in (load_file(start) if start else {}).items():
        tuned[name].data.copy_(weight / _scale_of(name))
    optimiser = torch.optim.AdamW([{"params": [weight]} for weight in tuned.values()])
    checkpoint, steps, done, total = adapter.with_suffix(".checkpoint"), len(batches), 0, 0.0
    if checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        for name, weight in tuned.items():
            weight.data.copy_(weights[name])
        optimiser.load_state_dict(state)
    for step, batch in enumerate(batches[done:], done + 1):
        share = min(step / WARM_UP_STEPS, (steps + 1 - step) / max(steps - WARM_UP_STEPS, 1))
        for group, name in zip(optimiser.param_groups, tuned, strict=True):
            group["lr"] = share * rate_of(name)
        for loss in losses_of(batch):
            loss.backward()
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(tuned.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % STEPS_A_CHECKPOINT == 0 or step == steps:
            torch.save((step, tuned, optimiser.state_dict()), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            save_file({name: (each.data * _scale_of(name)).half() for name, each in tuned.items()}, adapter)
            print(
                f"step {step} of {steps}: loss {total / ((step - 1) % STEPS_A_CHECKPOINT + 1):.3f}",
                flush=True,
            )
            total = 0.0


def _scale_of(name: str) -> int:
    """peft scales a change each time it is used; an adapter holds it ready scaled."""
    return SCALE if name.endswith(UP) else 1


def run(
    description: str | None,
    role: Role,
    kind: type[Batch],
    make_batches: Callable[[Path, Path], list[Batch]],
    learn: Callable[[list[Batch], Path, Path | None], None],
) -> None:
    """Read the command line, make the batches unless they are kept, and learn the role's adapter."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("documents", type=Path, help="the folder that holds the public documents")
    parser.add_argument("--keep", type=Path, required=True, help="a folder for the imports and checkpoints")
    parser.add_argument("--onward", action="store_true", help="go on from the adapter in the package")
    parser.add_argument("--write", action="store_true", help="put the adapter in the package")
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    stored, adapter = options.keep / f"{role}-batches.json", options.keep / adapter_of(role).name
    if not stored.exists():
        stored.write_bytes(msgspec.json.encode(make_batches(options.documents, options.keep)))
    torch.manual_seed(SEED)
    batches = msgspec.json.decode(stored.read_bytes(), type=list[kind])
    learn(batches, adapter, adapter_of(role) if options.onward else None)
    if options.write:
        shutil.copyfile(adapter, adapter_of(role))
