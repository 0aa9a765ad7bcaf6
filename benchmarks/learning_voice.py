"""Corrections for the learning benchmark: a slow speaker's long pauses, and labels that are wrong.

They are stored, so that using them needs neither Whisper nor espeak-ng.
`python -m benchmarks.learning_voice` records them again, after the voice or split model changes.
"""

from pathlib import Path

from nlp.corpus import read_jsonl
from nlp.speech.corrections import as_lines
from nlp.speech.learning import Correction
from nlp.tasks import TASKS, Example

EXAMPLES = Path(__file__).with_suffix(".jsonl")
TAUGHT, UNSEEN, WRONG = 10, 20, 50


def pattern() -> tuple[list[Example], list[Example]]:
    slow = _stored()[: TAUGHT + UNSEEN]
    return slow[:TAUGHT], slow[TAUGHT:]


def wrong_labels() -> list[Example]:
    """A boundary at every pause but the right ones."""
    wrong = []
    for example in _stored()[TAUGHT + UNSEEN :]:
        read = Correction.of(example)
        label = as_lines(read.words, set(read.positions) - read.ends)
        wrong.append(Example(example.text, label, example.other))
    return wrong


def _stored() -> list[Example]:
    return [Example(**row) for row in read_jsonl(EXAMPLES)]


def record() -> None:
    from nlp.speech.fusion_training import true_example, write_examples
    from nlp.speech.synthetic import Manner, passages, speak, synthetic_recordings

    listener = TASKS["voice"].load()
    # This speaker rests longer within a sentence than most do between two.
    slowly = Manner((115, 125), (0.9, 1.3), (2.2, 3.0), hesitation_chance=0.2)
    slow = [
        speak(sentences, 0, slowly) for sentences in passages(held_out=False)[: TAUGHT + UNSEEN]
    ]
    examples = [true_example(listener, one, index % 2 == 0) for index, one in enumerate(slow)]
    ordinary = [
        true_example(listener, recording, transcribe)
        for recording in synthetic_recordings(held_out=False)
        for transcribe in (True, False)
    ]
    write_examples(EXAMPLES, examples + [one for one in ordinary if one.other != "[]"][:WRONG])


if __name__ == "__main__":
    record()
