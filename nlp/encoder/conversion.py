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

from nlp.encoder import files

# Scales are per block: with one scale for a whole tensor, XLM-R's outliers swamp the rest.
BLOCK = 64
_ZERO_POINT = 128
_INT8_ACTIVATIONS = 4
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
    for name in [name for name in stored if name.endswith(".scales")]:
        weight = name.replace(".scales", ".weight")
        blocks = (stored[weight].astype(np.float32) - _ZERO_POINT) * stored.pop(name)[..., None]
        stored[weight] = blocks.reshape(len(blocks), -1)
    return {name: value.astype(np.float32) for name, value in stored.items()}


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
        blocks = weight.reshape(width_out, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-8) / 127
        codes = (np.rint(blocks / scales[..., None]) + _ZERO_POINT).astype(np.uint8)
        frozen = self._node(
            "MatMulNBits",
            value,
            self._weight(f"{name}.weight", codes),
            self._weight(f"{name}.scales", scales),
            domain="com.microsoft",
            K=width_in,
            N=width_out,
            bits=8,
            block_size=BLOCK,
            accuracy_level=_INT8_ACTIVATIONS,
        )
        self._inputs.append(_float_input(f"{name}.down", [width_in, "rank"]))
        self._inputs.append(_float_input(f"{name}.up", ["rank", width_out]))
        adapted = self._node("MatMul", self._node("MatMul", value, f"{name}.down"), f"{name}.up")
        biased = self._node("Add", frozen, self._weight(f"{name}.bias", bias))
        return self._node("Add", biased, adapted)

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
