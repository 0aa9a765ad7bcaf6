"""Learns users' corrections as lessons about the words in which two sentences differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from nlp.errors import InputError
from nlp.relations.classes import CLASSES
from nlp.relations.lessons import LESSONS, Lessons, Phrase, contrasts, key
from nlp.relations.model import Comparer, check_sentences
from nlp.relations.pairs import written_pairs
from nlp.relations.results import Relation
from nlp.relations.wording import read_pair
from nlp.tasks import Example, Mark, ModelFiles, Progress
from nlp.words.opposites import opposed
from nlp.words.phrases import markers

_LEAST_EXAMPLES = 2
_LEAST_AGREEMENT = 0.75
# A shipped pair outvotes this many corrections, so that wrong labels cannot recast common words.
_REPLAY_VOTES = 3


def check(example: Example) -> Example:
    check_sentences(example.text, example.other)
    label = "_".join(example.label.lower().replace("-", " ").split())
    if label not in list(Relation):
        choices = ", ".join(Relation)
        raise InputError(f"{example.label!r} is not a relation. Choose one of: {choices}.")
    return Example(" ".join(example.text.split()), label, " ".join(example.other.split()))


def guard_examples() -> list[Example]:
    return [Example(pair.a, CLASSES[pair.kind].value, pair.b) for pair in written_pairs("guard")]


def mark(model: Comparer, examples: Sequence[Example]) -> list[Mark]:
    answers = [model.predict(example.text, example.other).relation.value for example in examples]
    pairs = zip(answers, examples, strict=True)
    return [Mark(answer, float(answer == example.label)) for answer, example in pairs]


def retrain(active: ModelFiles, examples: Sequence[Example], out: Path, progress: Progress) -> None:
    """Draws every lesson afresh from `examples`, so that a withdrawn one leaves no trace."""
    del active  # No weight changes, so there is nothing to start from.
    corrected = {}
    for example in map(check, examples):
        a, b = read_pair(example.text, example.other)
        # Of two labels for one pair, the later stands.
        corrected[key(a.words, b.words)] = example.label, contrasts(a, b)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for label, found in corrected.values():
        for name in {key(*each) for each in found if _may_teach(label, *each)}:
            votes[name][label] += 1
    votes = {name: count for name, count in votes.items() if count.total() >= _LEAST_EXAMPLES}
    progress(0.5)
    for pair in written_pairs("train"):
        for name in votes.keys() & {key(*each) for each in contrasts(*read_pair(pair.a, pair.b))}:
            votes[name][CLASSES[pair.kind].value] += _REPLAY_VOTES
    taught = {
        name: label
        for name, count in votes.items()
        for label in count
        if count[label] >= _LEAST_AGREEMENT * count.total()
    }
    out.mkdir(parents=True, exist_ok=True)
    Lessons({name: label for name, (label, _) in corrected.items()}, taught).save(out / LESSONS)
    progress(1.0)


def _may_teach(label: str, first: Phrase, second: Phrase) -> bool:
    """A new word may equal a number or a negation, but a known fact equals no other."""
    if label != Relation.EQUIVALENT:
        return True
    if opposed((word.form for word in first), (word.form for word in second)):
        return False
    facts = [_states_a_fact(side) for side in (first, second) if side]
    return not all(facts)


def _states_a_fact(phrase: Phrase) -> bool:
    forms = [word.form for word in phrase]
    is_marked = any(phrases.places(forms) for phrases in markers().values())
    return is_marked or any(word.quantity for word in phrase)
