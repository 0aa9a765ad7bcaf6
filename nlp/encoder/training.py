"""The encoder in torch, frozen, with an adapter and heads to train."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from nlp.encoder import files
from nlp.encoder.conversion import read_weights
from nlp.encoder.pieces import shared_pieces
from nlp.weights import load_arrays, save_arrays

RANK = 16


class _FrozenProduct(torch.autograd.Function):
    """`values @ weight.T` in numpy, whose BLAS beats torch's by a fifth on AMD processors."""

    @staticmethod
    def forward(context: Any, values: Tensor, weight: Tensor) -> Tensor:
        context.weight = weight.numpy()
        return torch.from_numpy(values.detach().numpy() @ context.weight.T)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(gradients[0].numpy() @ context.weight), None


class AdaptedEncoder(nn.Module):
    """`heads` names each linear head and its number of outputs; `flags` counts flag vectors."""

    def __init__(self, heads: Mapping[str, int], flags: int = 0, seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        weights = read_weights(files.ENCODER.prepare())
        self._frozen = {name: torch.from_numpy(value) for name, value in weights.items()}
        self._bf16 = torch.cpu._is_avx512_bf16_supported()
        self.trained: dict[str, nn.Parameter] = {}
        for layer in range(files.LAYERS):
            for kind, (width_in, width_out) in files.LINEAR_MAPS.items():
                self._add(f"{layer}.{kind}.down", torch.randn(width_in, RANK) * width_in**-0.5)
                self._add(f"{layer}.{kind}.up", torch.zeros(RANK, width_out))
        for name, outputs in heads.items():
            self._add(f"{name}.weight", torch.randn(outputs, files.WIDTH) * 0.01)
            self._add(f"{name}.bias", torch.zeros(outputs))
        if flags:
            self._add("flags", torch.zeros(flags, files.WIDTH))

    def forward(
        self, batch: Sequence[Sequence[int]], flags: Sequence[Sequence[int]] | None = None
    ) -> tuple[Tensor, ...]:
        """For each list of piece ids, one row of WIDTH a piece. Nothing is padded."""
        lengths = [len(ids) for ids in batch]
        hidden = torch.cat([torch.from_numpy(shared_pieces().vectors(ids)) for ids in batch])
        if flags is not None:
            hidden = hidden + self.trained["flags"][[flag for row in flags for flag in row]]
        hidden = self._normalise(hidden, "input")
        for layer in range(files.LAYERS):
            joined = torch.split(self._linear(hidden, f"{layer}.attend"), lengths)
            attended = self._linear(torch.cat([_attend(rows) for rows in joined]), f"{layer}.merge")
            hidden = self._normalise(hidden + attended, f"{layer}.first")
            wide = functional.gelu(self._linear(hidden, f"{layer}.widen"))
            hidden = hidden + self._linear(wide, f"{layer}.narrow")
            hidden = self._normalise(hidden, f"{layer}.second")
        return torch.split(hidden, lengths)

    def head(self, name: str, hidden: Tensor) -> Tensor:
        return functional.linear(
            hidden, self.trained[f"{name}.weight"], self.trained[f"{name}.bias"]
        )

    def save(self, path: Path) -> None:
        """Write the file that `runtime.Adapter` reads."""
        save_arrays(path, {name: value.detach().numpy() for name, value in self.trained.items()})

    def start_from(self, path: Path) -> None:
        """Take over a saved adapter. Heads that it lacks keep their starting values."""
        for name, value in load_arrays(path).items():
            if name in self.trained:
                self.trained[name].data.copy_(torch.from_numpy(value))

    def _add(self, name: str, value: Tensor) -> None:
        self.trained[name] = nn.Parameter(value)
        self.register_parameter(name.replace(".", "_"), self.trained[name])

    def _linear(self, values: Tensor, name: str) -> Tensor:
        weight = self._frozen[f"{name}.weight"]
        if self._bf16:
            frozen = (values.bfloat16() @ weight.bfloat16().T).float()
        else:
            frozen = _FrozenProduct.apply(values, weight)  # type: ignore[no-untyped-call]
        low_rank = values @ self.trained[f"{name}.down"]
        adapted = torch.addmm(frozen, low_rank, self.trained[f"{name}.up"])
        return adapted.add_(self._frozen[f"{name}.bias"])

    def _normalise(self, values: Tensor, name: str) -> Tensor:
        gain, bias = self._frozen[f"{name}.gain"], self._frozen[f"{name}.bias"]
        return functional.layer_norm(values, (files.WIDTH,), gain, bias)


def _attend(joined: Tensor) -> Tensor:
    query, key, value = joined.view(len(joined), 3, files.ATTENTION_HEADS, -1).permute(1, 2, 0, 3)
    attended = functional.scaled_dot_product_attention(query, key, value)
    return attended.transpose(0, 1).reshape(len(joined), files.WIDTH)
