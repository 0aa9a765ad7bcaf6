"""Dev scores, in percent: boundary F1, clips wrongly cut, and word error rate."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from nlp.speech.model import Listener
from nlp.speech.recordings import Recording, read_recordings
from nlp.speech.results import SpokenSentence

Result = tuple[Recording, Sequence[SpokenSentence]]


def evaluate(model: Listener, corpus: Path, engine: str) -> dict[str, float]:
    """Speech in other languages is never transcribed."""
    results = [
        (recording, model.predict(recording.source, recording.is_indonesian, engine))
        for recording in read_recordings(corpus, "dev")
    ]
    spontaneous = [result for result in results if not result[0].is_indonesian]
    indonesian = [result for result in results if result[0].is_indonesian]
    cut = [len(sentences) > 1 for recording, sentences in indonesian if not recording.spans]
    scores = boundary_scores("spontaneous", spontaneous)
    scores |= boundary_scores("indonesian", [result for result in indonesian if result[0].spans])
    scores["one_sentence_clips_cut"] = 100 * sum(cut) / len(cut)
    texts = [
        (recording.text, " ".join(sentence.text or "" for sentence in sentences))
        for recording, sentences in indonesian
        if recording.group == "id-cv"
    ]
    if any(heard.strip() for _, heard in texts):
        scores["common_voice_wer"] = word_error_rate(texts)
    return scores


def boundary_scores(name: str, results: Iterable[Result]) -> dict[str, float]:
    right = predicted = labelled = 0
    for recording, sentences in results:
        middles = [(a.end + b.start) / 2 for a, b in pairwise(sentences)]
        unmatched = [time for time in middles if recording.is_scored(time)]
        predicted, labelled = predicted + len(unmatched), labelled + len(recording.gaps)
        for start, end in recording.gaps:
            if inside := [time for time in unmatched if start <= time <= end]:
                unmatched.remove(inside[0])
                right += 1
    return {
        f"{name}_f1": 200 * right / max(predicted + labelled, 1),
        f"{name}_precision": 100 * right / max(predicted, 1),
        f"{name}_recall": 100 * right / max(labelled, 1),
    }


def word_error_rate(pairs: Iterable[tuple[str, str]]) -> float:
    """Over pairs of what was said and what was heard."""
    errors = total = 0
    for pair in pairs:
        said, heard = (re.findall(r"\w+", text.lower()) for text in pair)
        distances = list(range(len(heard) + 1))
        for row, word in enumerate(said, 1):
            above, distances = distances, [row]
            for column, other in enumerate(heard):
                swap = above[column] + (word != other)
                distances.append(min(swap, above[column + 1] + 1, distances[-1] + 1))
        errors, total = errors + distances[-1], total + len(said)
    return 100 * errors / total
