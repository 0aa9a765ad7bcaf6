"""The prepared encoder's place in the cache, and its shape."""

from pathlib import Path

from nlp.cache import CachedModel

BASE = "FacebookAI/xlm-roberta-base"
LAYERS = 8
WIDTH = 768
ATTENTION_HEADS = 12
MAX_PIECES = 512

# Each layer's linear maps, with their input and output widths. An adapter adjusts every one.
LINEAR_MAPS = {
    "attend": (WIDTH, 3 * WIDTH),
    "merge": (WIDTH, WIDTH),
    "widen": (WIDTH, 4 * WIDTH),
    "narrow": (4 * WIDTH, WIDTH),
}

GRAPH = "encoder.onnx"
PIECE_VECTORS = "pieces.npy"
POSITION_VECTORS = "positions.npy"
TOKENIZER = "sentencepiece.bpe.model"


def _build(folder: Path) -> None:
    from nlp.encoder.conversion import convert

    convert(folder)


ENCODER = CachedModel("xlm-roberta-base-8-layers-v2", _build)
