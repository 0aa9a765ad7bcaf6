"""Builds the simplifier's weights."""

from collections.abc import Callable
from pathlib import Path

from nlp.simplification.classes_training import train_classes
from nlp.simplification.seq2seq_training import train_seq2seq
from nlp.simplification.tagger_training import train_edits, train_syntax

PARTS: dict[str, Callable[[Path, Path], None]] = {
    "classes": train_classes,
    "syntax": train_syntax,
    "edits": train_edits,
    "seq2seq": train_seq2seq,
}
