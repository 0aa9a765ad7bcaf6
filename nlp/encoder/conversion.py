"""Turns the lower layers of XLM-R into one ONNX graph that takes an adapter as its inputs."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from safetensors import safe_open
from scipy.linalg import hadamard

from nlp.encoder import files

# A few of XLM-R's channels are so large that plain 8-bit rounding loses the rest. Rotating each
# block of this many channels, in the inputs and the weights alike, spreads them out first.
_ROTATED_BLOCK = {"attend": 128, "merge": 32, "widen": 128, "narrow": 32}
# Short of 127, since AVX2 adds pairs of products in 16 bits, which would overflow.
_LARGEST_CODE = 90
_SOURCES = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "merge": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}


def convert(folder: Path) -> None:
    shutil.copyfile(hf_hub_download(files.BASE, files.TOKENIZER), folder / files.TOKENIZER)
    with safe_open(hf_hub_download(files.BASE, "model.safetensors"), "numpy") as base:
        graph = _Graph(base)
        _save_piece_vectors(base, folder / files.PIECE_VECTORS)
        # XLM-R counts positions from 2, and has one token type.
        positions = graph.read("embeddings.position_embeddings.weight")[2:]
        token_type = graph.read("embeddings.token_type_embeddings.weight")
        np.save(folder / files.POSITION_VECTORS, positions + token_type)
        onnx.save(graph.build(), folder / files.GRAPH)


def read_weights(folder: Path) -> dict[str, NDArray[np.float32]]:
    """The prepared graph's weights as floats, so that training sees what serving uses."""
    stored = {
        tensor.name: numpy_helper.to_array(tensor)
        for tensor in onnx.load(folder / files.GRAPH).graph.initializer
    }
    for layer in range(files.LAYERS):
        for kind in files.LINEAR_MAPS:
            rotated = stored[f"{layer}.{kind}.weight"] * stored.pop(f"{layer}.{kind}.scales")
            stored[f"{layer}.{kind}.weight"] = _rotate(rotated.T, kind)
    return {name: value.astype(np.float32) for name, value in stored.items()}


def _rotation(kind: str) -> NDArray[np.float32]:
    """A Hadamard matrix, which is its own inverse."""
    size = _ROTATED_BLOCK[kind]
    return np.asarray(hadamard(size) / size**0.5, np.float32)


def _rotate(weight: NDArray[np.float32], kind: str) -> NDArray[np.float32]:
    return (weight.reshape(-1, _ROTATED_BLOCK[kind]) @ _rotation(kind)).reshape(weight.shape)


def _save_piece_vectors(base: Any, path: Path, rows: int = 10_000) -> None:
    """Copied in parts, since the whole table would take 770 MB of memory."""
    source = base.get_slice("roberta.embeddings.word_embeddings.weight")
    table = np.lib.format.open_memmap(path, "w+", np.float16, tuple(source.get_shape()))
    for start in range(0, len(table), rows):
        end = min(start + rows, len(table))
        table[start:end] = source[start:end]
    table.flush()


class _Graph:
    def __init__(self, base: Any) -> None:
        self._base = base
        self._nodes: list[onnx.NodeProto] = []
        self._weights: list[onnx.TensorProto] = []
        self._inputs = [_float_input("vectors", [1, "pieces", files.WIDTH])]

    def read(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._base.get_tensor(f"roberta.{name}"), np.float32)

    def build(self) -> onnx.ModelProto:
        hidden = self._normalise("vectors", "input", "embeddings.LayerNorm")
        for layer in range(files.LAYERS):
            hidden = self._layer(hidden, layer)
        output = _float_input(hidden, [1, "pieces", files.WIDTH])
        return helper.make_model(
            helper.make_graph(self._nodes, "encoder", self._inputs, [output], self._weights),
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
            ir_version=10,
        )

    def _layer(self, hidden: str, layer: int) -> str:
        parts = [f"{layer}.{part}" for part in ("query", "key", "value")]
        joined = self._linear(hidden, layer, "attend")
        self._nodes.append(helper.make_node("Split", [joined], parts, axis=2, num_outputs=3))
        attended = self._node(
            "MultiHeadAttention", *parts, domain="com.microsoft", num_heads=files.ATTENTION_HEADS
        )
        source = f"encoder.layer.{layer}"
        hidden = self._node("Add", hidden, self._linear(attended, layer, "merge"))
        hidden = self._normalise(hidden, f"{layer}.first", f"{source}.attention.output.LayerNorm")
        wide = self._node("Gelu", self._linear(hidden, layer, "widen"))
        hidden = self._node("Add", hidden, self._linear(wide, layer, "narrow"))
        return self._normalise(hidden, f"{layer}.second", f"{source}.output.LayerNorm")

    def _linear(self, value: str, layer: int, kind: str) -> str:
        name = f"{layer}.{kind}"
        width_in, width_out = files.LINEAR_MAPS[kind]
        weight, bias = (
            np.concatenate([self.read(f"encoder.layer.{layer}.{s}.{part}") for s in _SOURCES[kind]])
            for part in ("weight", "bias")
        )
        frozen = self._quantised_product(value, name, kind, weight)
        self._inputs.append(_float_input(f"{name}.down", [width_in, "rank"]))
        self._inputs.append(_float_input(f"{name}.up", ["rank", width_out]))
        adapted = self._node("MatMul", self._node("MatMul", value, f"{name}.down"), f"{name}.up")
        biased = self._node("Add", frozen, self._weight(f"{name}.bias", bias))
        return self._node("Add", biased, adapted)

    def _quantised_product(
        self, value: str, name: str, kind: str, weight: NDArray[np.float32]
    ) -> str:
        """In 8 bits, with a scale for each piece and one for each output."""
        by_block = self._weight(f"{name}.blocks", np.array([-1, _ROTATED_BLOCK[kind]]))
        by_piece = self._weight(f"{name}.pieces", np.array([1, -1, weight.shape[1]]))
        rotation = self._weight(f"{name}.rotation", _rotation(kind))
        blocks = self._node("MatMul", self._node("Reshape", value, by_block), rotation)
        rotated = self._node("Reshape", blocks, by_piece)
        last_axis = self._weight(f"{name}.axis", np.array([2]))
        largest = self._node("ReduceMax", self._node("Abs", rotated), last_axis)
        columns = _rotate(weight, kind).T
        scales = np.abs(columns).max(axis=0) / _LARGEST_CODE
        product = self._node(
            "DynamicQuantizeMatMul",
            self._node("Div", rotated, largest),
            self._weight(f"{name}.weight", np.rint(columns / scales).astype(np.int8)),
            self._weight(f"{name}.scales", scales),
            domain="com.microsoft",
        )
        return self._node("Mul", product, largest)

    def _normalise(self, value: str, name: str, source: str) -> str:
        gain = self._weight(f"{name}.gain", self.read(f"{source}.weight"))
        bias = self._weight(f"{name}.bias", self.read(f"{source}.bias"))
        return self._node("LayerNormalization", value, gain, bias)

    def _weight(self, name: str, value: NDArray[Any]) -> str:
        self._weights.append(numpy_helper.from_array(value, name))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output


def _float_input(name: str, shape: list[int | str]) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
