"""The splitter."""

import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from nlp.errors import check_length
from nlp.sentences.adjustments import ADJUSTMENTS, adjusted
from nlp.sentences.cascade import cascade
from nlp.sentences.gaps import Gaps, sentences_at
from nlp.sentences.layout import line_ends
from nlp.sentences.results import Sentence
from nlp.sentences.run_ons import read_inside
from nlp.sentences.scorer import SCORER, Scorer
from nlp.sentences.taggers import Taggers
from nlp.sentences.typing_styles import unpunctuated
from nlp.sentences.windows import Stretch, Tagger, tag
from nlp.tasks import LIGHT, TASKS, ModelFiles

if TYPE_CHECKING:
    from nlp.weights import Floats

MAX_CHARACTERS = 20_000_000

_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u200e\u200f]")


class Splitter:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._taggers = Taggers(files)

    def predict(self, text: str, engine: str | None = None) -> list[Sentence]:
        gaps = self.gaps(text, engine)
        if self._nudges:
            gaps = {at: adjusted(chance, text, at, self._nudges) for at, chance in gaps.items()}
        return sentences_at(text, gaps)

    def gaps(self, text: str, engine: str | None = None) -> Gaps:
        """Every place that was judged, before what corrections have taught is applied."""
        engine = TASKS["split"].engine(engine)
        check_length(text, MAX_CHARACTERS)
        if not text.isascii():
            # Spaces in their place keep the offsets.
            text = _INVISIBLE.sub(" ", text)
        lines = dict(line_ends(text, self._scorer)) if "\n" in text or "\r" in text else {}
        if engine in ("cascade", LIGHT):
            return cascade(text, lines, self._scorer, self._taggers, light=engine == LIGHT)
        pieces = [(line.start, line.end) for line in sentences_at(text, lines)]
        return read_inside(text, pieces, [(self._tagger(engine), 1.0)]) | lines

    def word_boundaries(self, words: Sequence[str], engine: str | None = None) -> "Floats":
        """The chance that a sentence ends after each word, whatever their case and punctuation."""
        import numpy as np

        bare = [unpunctuated(word) or "-" for word in words]
        (chances,) = tag(self._tagger(TASKS["split"].engine(engine)), [Stretch((), bare, ())])
        return np.array(chances, np.float32)

    def _tagger(self, engine: str) -> Tagger:
        return self._taggers.bilstm if engine in (LIGHT, "bilstm") else self._taggers.encoder

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(json.loads((self._files / SCORER).read_bytes()))

    @cached_property
    def _nudges(self) -> dict[str, float]:
        path = self._files / ADJUSTMENTS
        return dict(json.loads(path.read_bytes())) if path.exists() else {}


def load(files: ModelFiles) -> Splitter:
    return Splitter(files)
