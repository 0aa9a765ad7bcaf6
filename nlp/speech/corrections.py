"""Joining and cutting a transcript's sentences, and keeping the result as an example."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from nlp.errors import InputError
from nlp.speech.results import Pause, Transcript, Word
from nlp.speech.writing import mend, sentences_of
from nlp.tasks import Example


def join(transcript: Transcript, sentence: int) -> Transcript:
    """Join the sentence at this index with the next."""
    boundaries = [index for index, pause in enumerate(transcript.pauses) if pause.is_boundary]
    if not 0 <= sentence < len(boundaries):
        raise InputError("There is no such pair of sentences to join.")
    return _decided(transcript, boundaries[sentence], 0.0)


def cut_points(transcript: Transcript, sentence: int) -> list[int]:
    """The indexes in `transcript.pauses` of the places where this sentence could be cut."""
    if not 0 <= sentence < len(transcript.sentences):
        raise InputError("There is no such sentence to cut.")
    pauses = transcript.pauses
    edges = [-1, *(index for index, pause in enumerate(pauses) if pause.is_boundary), len(pauses)]
    return list(range(edges[sentence] + 1, edges[sentence + 1]))


def cut(transcript: Transcript, pause: int) -> Transcript:
    """End a sentence at the pause with this index."""
    if not 0 <= pause < len(transcript.pauses) or transcript.pauses[pause].is_boundary:
        raise InputError("There is no such pause to cut at.")
    return _decided(transcript, pause, 1.0)


def to_example(transcript: Transcript) -> Example:
    """The words, the features of each pause, and the sentences as the right answer."""
    words = [word.text or f"{word.start:.1f}-{word.end:.1f}" for word in _units(transcript)]
    rows = [[pause.position, *pause.features] for pause in transcript.pauses]
    label = as_lines(words, _ends(transcript.pauses))
    return Example(" ".join(words), label, json.dumps(rows, separators=(",", ":")))


def as_lines(words: Sequence[str], ends: Iterable[int]) -> str:
    """One sentence a line; `ends` counts the words before each boundary."""
    return "\n".join(" ".join(words[a:b]) for a, b in pairwise([0, *sorted(ends), len(words)]))


def _ends(pauses: Sequence[Pause]) -> list[int]:
    return [pause.position for pause in pauses if pause.is_boundary]


def _units(transcript: Transcript) -> list[Word]:
    """The words; without transcription, a word with no text for each stretch of speech."""
    if transcript.words or not transcript.sentences:
        return list(transcript.words)
    starts = [transcript.sentences[0].start, *(pause.end for pause in transcript.pauses)]
    ends = [*(pause.start for pause in transcript.pauses), transcript.sentences[-1].end]
    return [Word("", start, end) for start, end in zip(starts, ends, strict=True)]


def _decided(transcript: Transcript, index: int, chance: float) -> Transcript:
    pauses = list(transcript.pauses)
    pauses[index] = replace(pauses[index], chance=chance)
    words = _units(transcript)
    if transcript.words:
        edges = pairwise([0, *_ends(pauses), len(words)])
        words = [word for start, end in edges for word in mend(words[start:end])]
        transcript = replace(transcript, words=tuple(words))
    return replace(transcript, sentences=sentences_of(words, pauses), pauses=tuple(pauses))
