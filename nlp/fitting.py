"""The one training loop of the torch models."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

Batch = TypeVar("Batch")
Item = TypeVar("Item")

_log = logging.getLogger(__name__)
_STEPS_PER_REPORT = 50


def batched(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def fit(
    model: nn.Module,
    batches: Sequence[Batch],
    loss: Callable[[Batch], Tensor],
    learning_rate: float,
    *,
    final_share: float = 0.0,
    checkpoint: Path | None = None,
    report: Callable[[float], None] | None = None,
) -> None:
    """One Adam step a batch, in order; the rate warms up, then falls to `final_share` of itself.

    A run that was stopped carries on from its `checkpoint`, which a finished run removes.
    `report` is told the share done, at each checkpoint.
    """
    optimiser = torch.optim.Adam(model.parameters(), learning_rate, (0.9, 0.98), fused=True)
    first = 0
    if checkpoint and checkpoint.exists():
        state = load_file(checkpoint)
        first = int(state.pop("step"))
        model.load_state_dict(state)
    warm_up = min(40, 1 + len(batches) // 10)
    total = 0.0
    model.train()
    for step in range(first, len(batches)):
        decay = 1 - (1 - final_share) * step / len(batches)
        optimiser.param_groups[0]["lr"] = learning_rate * min((step - first + 1) / warm_up, decay)
        optimiser.zero_grad()
        value = loss(batches[step])
        torch.autograd.backward(value)
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        total += value.item()
        if (done := step + 1) % _STEPS_PER_REPORT == 0:
            _log.info("step %d of %d, loss %.4f", done, len(batches), total / _STEPS_PER_REPORT)
            total = 0.0
            if checkpoint:
                partial = checkpoint.with_suffix(".partial")
                save_file({**model.state_dict(), "step": torch.tensor(done)}, partial)
                partial.replace(checkpoint)
            if report:
                report(done / len(batches))
    model.eval()
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
