"""Text as XLM-R's word pieces, and pieces as the encoder's input vectors."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from nlp.encoder import files
from nlp.weights import Floats

START, END, _UNKNOWN = 0, 2, 3
_MAX_WORD_CHARACTERS = 64


class Pieces:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = SentencePieceProcessor(str(folder / files.TOKENIZER))
        # Mapped from disk, so that processes share the table and load only the rows they use.
        self._vectors = np.load(folder / files.PIECE_VECTORS, mmap_mode="r")
        self._positions = np.load(folder / files.POSITION_VECTORS, mmap_mode="r")

    def of_text(self, text: str) -> list[int]:
        """Piece ids, without START and END."""
        # XLM-R's ids are sentencepiece's plus one, but for the unknown piece.
        encoded = self._tokenizer.encode(text.encode(errors="replace"))
        return [piece + 1 if piece else _UNKNOWN for piece in encoded]

    def of_words(self, words: Sequence[str], most: int = 6) -> tuple[list[int], list[int]]:
        """Piece ids between START and END, and the index of each word's last piece.

        A word of over `most` pieces, such as a link, keeps only its two ends.
        """
        ids, last = [START], []
        for word in words:
            pieces = self.of_text(word[-_MAX_WORD_CHARACTERS:]) or [_UNKNOWN]
            ids += pieces if len(pieces) <= most else pieces[: most // 2] + pieces[-most // 2 :]
            last.append(len(ids) - 1)
        return [*ids, END], last

    def vectors(self, ids: Sequence[int]) -> Floats:
        """One row a piece, for at most MAX_PIECES of them."""
        return np.asarray(self._vectors[list(ids)] + self._positions[: len(ids)], np.float32)


@cache
def shared_pieces() -> Pieces:
    """The process's one tokenizer. The first use on a machine prepares the encoder."""
    return Pieces(files.ENCODER.prepare())
