"""Learns from corrected splits, by nudging the words around the gaps that were misjudged."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from nlp.errors import InputError, check_length
from nlp.sentences.adjustments import ADJUSTMENTS, gap_cues
from nlp.sentences.model import Splitter
from nlp.sentences.passages import read_written
from nlp.sentences.scorer import chance_of, logit
from nlp.sentences.scoring import boundaries
from nlp.sentences.typing_styles import unpunctuated
from nlp.tasks import Example, Mark, ModelFiles, Progress

_MAX_CHARACTERS = 10_000
_EPOCHS = 60
_STEP = 0.5
# A gap is learnt once its logit is this far on the right side.
_MARGIN = 1.0
# One text that shows a cue could be a slip, so it takes this many before the cue generalises.
_TEXTS_PER_CUE = 3
# A word that the shipped passages use this often is common, and wrong labels must not recast it.
_COMMON_FROM = 2


def check(example: Example) -> Example:
    check_length(example.text, _MAX_CHARACTERS)
    sentences = [" ".join(line.split()) for line in example.label.splitlines() if line.strip()]
    if not sentences or "".join("".join(sentences).split()) != "".join(example.text.split()):
        raise InputError("The label must be the text itself, with one sentence a line.")
    return Example(example.text, "\n".join(sentences))


def guard_examples() -> list[Example]:
    """One passage in five is given without its punctuation."""
    passages = read_written("guard.txt")
    passages[::5] = [[unpunctuated(sentence) for sentence in p] for p in passages[::5]]
    return [_example(passage) for passage in passages]


def mark(model: Splitter, examples: Sequence[Example]) -> list[Mark]:
    marks = []
    for example in examples:
        sentences = [" ".join(sentence.text.split()) for sentence in model.predict(example.text)]
        is_right = boundaries(sentences) == boundaries(example.label.splitlines())
        marks.append(Mark("\n".join(sentences), float(is_right)))
    return marks


def retrain(active: ModelFiles, examples: Sequence[Example], out: Path, progress: Progress) -> None:
    """The nudges are learnt afresh from all examples, so an erased one leaves no trace."""
    model = Splitter(active)
    # Replayed passages keep a nudge from undoing what the model gets right.
    replay = [_example(passage) for passage in read_written("abbreviated.txt")]
    gaps: list[tuple[list[str], float, bool]] = []
    misjudged_in = defaultdict(set)
    for number, example in enumerate([*examples, *replay]):
        progress(number / (len(examples) + len(replay)))
        ends = _ends(example)
        for at, chance in model.gaps(example.text).items():
            cues = gap_cues(example.text, at)
            gaps.append((cues, logit(chance), at in ends))
            if number < len(examples) and (chance >= 0.5) != (at in ends):
                for cue in cues:
                    misjudged_in[cue].add(number)
    chat = " ".join(map(" ".join, read_written("chat.txt")))
    uses = Counter(unpunctuated(chat).split())
    nudges = {cue: 0.0 for cue, texts in misjudged_in.items() if _may_learn(cue, len(texts), uses)}
    for _ in range(_EPOCHS):
        for cues, score, is_end in gaps:
            if learnt := [cue for cue in cues if cue in nudges]:
                total = score + sum(nudges[cue] for cue in learnt)
                error = is_end - chance_of(total - (_MARGIN if is_end else -_MARGIN))
                for cue in learnt:
                    nudges[cue] += _STEP * error * min(len(misjudged_in[cue]), 8) / 8
    (out / ADJUSTMENTS).write_text(json.dumps(nudges), encoding="utf-8")
    progress(1.0)


def _may_learn(cue: str, texts: int, uses: Counter[str]) -> bool:
    """A pair of words is always learnt. One word reaches much further, so it needs more."""
    side, mark, word = cue.split(" ", 2)
    if side == "between":
        return True
    # Any word may follow a full stop, so the one that does says nothing about it.
    is_telling = side == "before" or mark == "word"
    return is_telling and texts >= _TEXTS_PER_CUE and uses[word] < _COMMON_FROM


def _example(sentences: list[str]) -> Example:
    return Example(" ".join(sentences), "\n".join(sentences))


def _ends(example: Example) -> set[int]:
    """The offsets at which its sentences end, the last one included."""
    offsets = [at + 1 for at, character in enumerate(example.text) if not character.isspace()]
    return {offsets[count - 1] for count in boundaries(example.label.splitlines())} | {offsets[-1]}
