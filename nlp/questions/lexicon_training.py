"""Folds the treebank's word classes, Wordnet Bahasa and corpus counts into the lexicon."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from nlp.corpus import read_lines, read_table
from nlp.questions.lexicon import FAR, LEXICON, OPEN_CLASSES
from nlp.questions.vocabulary import DATA
from nlp.weights import save_arrays

_TREEBANK_CLASSES = {"NOUN": "noun", "PROPN": "name", "VERB": "verb", "ADJ": "adjective"}
_WORDNET_CLASSES = {"n": "noun", "v": "verb", "a": "adjective"}
_STATUTE_LINES_PER_SAMPLE = 20
_MIN_OCCURRENCES = 2

Pairs = Counter[tuple[str, str]]


def train_lexicon(corpus: Path, out: Path) -> None:
    pairs, names = _read_running_text(corpus)
    synsets = read_table(corpus / "lexicon/wordnet_bahasa.tsv.gz")
    senses = _read_counts(corpus / "lexicon/noun_supersense.tsv.gz")
    classes = _wordnet_classes(synsets) | dict.fromkeys(names, "name") | _treebank_classes(corpus)
    classes |= _classes_from_context(pairs, classes)
    words = sorted(word for word in classes if word.isalpha() and word.islower())

    types = read_table(DATA / "type_words.tsv")
    distances = [_distances(anchors.split(), synsets) for _, anchors, _ in types]
    cues = [cue_words.split() for _, _, cue_words in types]
    sense_names = sorted({name for counts in senses.values() for name in counts})
    columns: dict[str, ArrayLike] = {
        "classes": [OPEN_CLASSES.index(classes[word]) for word in words],
        "distances": [[found.get(word, FAR) for found in distances] for word in words],
        "senses": [[senses.get(word, {}).get(name, 0) for name in sense_names] for word in words],
        "cues": [[sum(pairs[cue, word] for cue in group) for group in cues] for word in words],
    }
    arrays = {name: np.minimum(rows, 255).astype(np.uint8) for name, rows in columns.items()}
    arrays["words"] = np.frombuffer(" ".join(words).encode(), np.uint8)
    save_arrays(out / LEXICON, arrays)


def _read_running_text(corpus: Path) -> tuple[Pairs, list[str]]:
    """Counts of neighbouring words, and the words that edited text always capitalises."""
    pairs: Pairs = Counter()
    spellings: Counter[str] = Counter()
    for path in sorted((corpus / "raw").glob("*.txt.gz")):
        step = _STATUTE_LINES_PER_SAMPLE if path.name.startswith("legal") else 1
        for line in read_lines(path)[::step]:
            pairs.update(pairwise(re.findall(r"\w+|[.,]", line.lower())))
            if path.name.startswith(("wiki", "mixed")):
                spellings.update(re.findall(r"(?<=[\w,] )\w+", line))
    names = [
        word.lower()
        for word, count in spellings.items()
        if not word.islower() and count >= _MIN_OCCURRENCES and word.lower() not in spellings
    ]
    return pairs, names


def _read_counts(path: Path) -> dict[str, dict[str, int]]:
    return {
        word: {name: int(count) for name, count in re.findall(r"(\w+):(\d+)", counts)}
        for word, counts in read_table(path)
    }


def _treebank_classes(corpus: Path) -> dict[str, str]:
    classes = {}
    for word, counts in _read_counts(corpus / "lexicon/pos_ud.tsv.gz").items():
        tag = max(counts, key=counts.__getitem__)
        # The treebank tags a common noun as a name wherever it is part of one.
        is_common = tag == "PROPN" and "NOUN" in counts
        classes[word] = "noun" if is_common else _TREEBANK_CLASSES.get(tag, "other")
    return classes


def _wordnet_classes(synsets: list[list[str]]) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for word, synset in synsets:
        votes[word][_WORDNET_CLASSES.get(synset[-1], "other")] += 1
    return {word: counts.most_common(1)[0][0] for word, counts in votes.items()}


def _classes_from_context(pairs: Pairs, known: dict[str, str]) -> dict[str, str]:
    """An unknown word takes the class that usually follows the words that precede it."""
    following: dict[str, Counter[str]] = defaultdict(Counter)
    for (before, word), count in pairs.items():
        if word in known:
            following[before][known[word]] += count
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    seen: Counter[str] = Counter()
    for (before, word), count in pairs.items():
        if word not in known and (total := following[before].total()):
            seen[word] += count
            for name, share in following[before].items():
                # "other" is a closed class: a new word is hardly ever one.
                votes[word][name] += 0 if name == "other" else count * share / total
    return {
        word: max(scores, key=scores.__getitem__)
        for word, scores in votes.items()
        if seen[word] >= _MIN_OCCURRENCES
    }


def _distances(anchors: list[str], synsets: list[list[str]]) -> dict[str, int]:
    """The fewest noun synsets that link each word to an anchor, up to FAR."""
    nouns = [(word, synset) for word, synset in synsets if synset.endswith("n")]
    distances = dict.fromkeys(anchors, 0)
    for distance in range(1, FAR):
        reached = {synset for word, synset in nouns if word in distances}
        distances = {word: distance for word, synset in nouns if synset in reached} | distances
    return distances
