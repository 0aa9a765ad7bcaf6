"""The parts of the splitter's shipped model, in the order that they are built."""

from collections.abc import Callable
from pathlib import Path

from nlp.sentences.adapter_training import train_adapter
from nlp.sentences.bilstm_training import train_bilstm
from nlp.sentences.scorer_training import train_scorer
from nlp.tasks import TASKS
from nlp.words.vectors import VECTORS
from nlp.words.vectors_training import train_vectors


def _train_vectors(corpus: Path, out: Path) -> None:
    """Other light models read this table too, so it is replaced only along with shipped weights."""
    is_shipped = out.resolve() == TASKS["split"].files().shipped.resolve()
    train_vectors(corpus, VECTORS if is_shipped else out / VECTORS.name)


PARTS: dict[str, Callable[[Path, Path], None]] = {
    "scorer": train_scorer,
    "vectors": _train_vectors,
    "bilstm": train_bilstm,
    "adapter": train_adapter,
}
