"""Trains the linear scorer."""

import json
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from nlp.corpus import read_lines, read_table
from nlp.fitting import batched
from nlp.sentences.enclosures import enclosures
from nlp.sentences.layout import NUMBERING
from nlp.sentences.lexicon import DATA
from nlp.sentences.marks import SURE, candidates
from nlp.sentences.passages import Passage, read_sources, read_written
from nlp.sentences.scorer import SCORER, Scorer
from nlp.sentences.suspects import unmarked_openings

# The share of a word's capitalised uses that open a sentence, at which each grade begins.
_OPENER_STEPS = (0.05, 0.25, 0.6, 0.85, 0.95)
# The same for the share of its uses that end a sentence.
_CLOSER_STEPS = (0.004, 0.015, 0.04, 0.1)
# Final stops are dropped this often in training, and those examples weighted down to the rate
# at which edited text lacks one.
_DROPPED_STOPS, _MISSING_STOPS = 0.25, 0.02


def train_scorer(corpus: Path, out: Path) -> None:
    chance = random.Random(0)
    sources = {name: source.passages for name, source in read_sources(corpus).items()}
    # Statistics of the examples' own words would be trusted too much, so these count other text.
    counted = (sources[name] for name in ("encyclopaedia", "raw news", "everyday", "chat"))
    sentences = [sentence for passages in counted for p in passages for sentence in p]
    # Statutes capitalise the terms that they define.
    statutes = chance.sample(read_lines(corpus / "raw/legal_uu.txt.gz"), 4000)
    statistics = _word_statistics(sentences + [line for line in statutes if line.strip()])
    scorer = Scorer({"weights": {}, **statistics})
    edited = [s for name in ("gsd", "news", "everyday") for p in sources[name] for s in p]
    written = read_written("chat.txt") + read_written("abbreviated.txt")

    rows: list[tuple[list[str], bool, float]] = []
    for passage in _shuffled(edited, chance) + _shuffled(
        _with_abbreviations(edited, chance), chance
    ):
        rows += _marked(passage, scorer, 1.0)
        rows += _marked([sentence.lower() for sentence in passage], scorer, 0.7)
    for passage in written:
        rows += _marked(passage, scorer, 3.0)
        rows += _marked([sentence.lower() for sentence in passage], scorer, 1.0)
    for passage in sources["law"]:
        rows += _marked(passage, scorer, 1.0)
    for passage in sources["tweets"]:
        rows += _marked(passage, scorer, 0.3)
    for passage in _shuffled(edited, chance) + _shuffled(edited, chance) + sources["law"]:
        rows += _unmarked(passage, scorer, chance)

    features, labels, weights = zip(*rows, strict=True)
    counter = CountVectorizer(analyzer=lambda listed: listed, min_df=2)
    model = LogisticRegression(C=1.0, fit_intercept=False, max_iter=400)
    model.fit(counter.fit_transform(features), labels, sample_weight=weights)
    learnt = zip(counter.get_feature_names_out(), model.coef_[0], strict=True)
    kept = {name: round(float(value), 2) for name, value in learnt if abs(value) > 0.03}
    stored = json.dumps({"weights": kept, **statistics}, ensure_ascii=False)
    (out / SCORER).write_text(stored, encoding="utf-8")


def _word_statistics(sentences: list[str]) -> dict[str, str | list[str]]:
    opening, capitalised, lower, closing = (Counter[str]() for _ in range(4))
    for sentence in sentences:
        words = sentence.split()
        bare = [word.strip('"“”.,?!').lower() for word in words]
        opening[bare[0]] += 1
        closing[bare[-1]] += 1
        for before, word, key in zip(words, words[1:], bare[1:], strict=False):
            if before[-1].isalnum() or before[-1] == ",":
                (capitalised if word[0].isupper() else lower)[key] += 1
    counts = opening + capitalised + lower
    known = [word for word in counts if counts[word] >= 2 and word.replace("-", "").isalpha()]
    # Any ordinary word opens a sentence now and then, and any word may be in a name.
    opens = {word: opening[word] + 0.01 * lower[word] for word in known}
    opener_shares = {w: opens[w] / (opens[w] + capitalised[w] + 0.4) for w in known}
    closer_shares = {w: (closing[w] + 0.1) / (counts[w] + 2) for w in known if counts[w] >= 8}
    return {
        "opener_grades": _graded(opener_shares, _OPENER_STEPS),
        "closer_grades": _graded(closer_shares, _CLOSER_STEPS),
        "openers": " ".join(sorted(w for w in known if opening[w] >= 3 and opener_shares[w] > 0.8)),
    }


def _graded(shares: dict[str, float], steps: tuple[float, ...]) -> list[str]:
    grades: list[list[str]] = [[] for _ in range(len(steps) + 1)]
    for word in sorted(shares):
        grades[bisect_right(steps, shares[word])].append(word)
    return [" ".join(words) for words in grades]


def _shuffled(sentences: list[str], chance: random.Random) -> list[Passage]:
    return [list(passage) for passage in batched(chance.sample(sentences, len(sentences)), 6)]


def _with_abbreviations(sentences: list[str], chance: random.Random) -> list[str]:
    """Sentences given initials, degrees and the like, which are too rare in the corpora."""
    closing = [w for w, kind in read_table(DATA / "abbreviations.tsv") if kind == "closing"]
    changed = []
    for sentence in chance.sample(sentences, len(sentences) // 2):
        words = sentence.split()
        letter = chance.choice("ABCDEFGHIJKLMNPRSTWY")
        degree = f"{chance.choice('SM')}.{chance.choice(('H', 'E', 'Pd', 'Si', 'Kom', 'Sc', 'T'))}."
        after_name = chance.choice((f"{letter}.", degree, f"{chance.choice(closing).title()}."))
        at = chance.randrange(len(words))
        word, following = words[at], words[at + 1 : at + 2]
        if sentence[-1] == "." and words[-1][:-1].isalpha() and chance.random() < 0.12:
            after_noun = chance.choice(("dll.", "dsb.", "dst.", f"{letter}.", "I.", "RS."))
            ending = after_name if words[-1].istitle() else after_noun
            words[-1:] = [words[-1][:-1], ending]
        elif at and word.istitle() and words[at - 1].isalpha() and chance.random() < 0.4:
            words.insert(at, chance.choice(("RS.", f"{letter}.", f"{letter}.{letter}.")))
        elif at and word.istitle() and word.isalpha() and following:
            words.insert(at + 1, f"{letter}." if following[0].istitle() else after_name)
        elif word[-1] == "," and following and following[0].islower():
            words.insert(at + 1, chance.choice(("dll.", "dsb.", "dkk.")))
        changed.append(" ".join(words))
    return changed


def _ends(passage: Passage) -> set[int]:
    return {end - 1 for end in accumulate(len(sentence) + 1 for sentence in passage)}


def _marked(
    passage: Passage, scorer: Scorer, weight: float
) -> Iterator[tuple[list[str], bool, float]]:
    text, ends = " ".join(passage), _ends(passage)
    spans = enclosures(text)
    spans += [(e, m.end()) for e in (-1, *ends) if (m := NUMBERING.match(text, e + 1))]
    for start, end, mark, verdict in candidates(text, scorer):
        if verdict in (None, SURE) and not any(first < end <= last for first, last in spans):
            yield list(scorer.features(text, start, end, mark)), end in ends, weight


def _unmarked(
    passage: Passage, scorer: Scorer, chance: random.Random
) -> Iterator[tuple[list[str], bool, float]]:
    passage = [s.rstrip(".") if chance.random() < _DROPPED_STOPS else s for s in passage]
    text, ends = " ".join(passage), _ends(passage)
    spans = enclosures(text)
    for at in unmarked_openings(text, 0, len(text), scorer):
        if not any(first < at <= last for first, last in spans):
            weight = _MISSING_STOPS / _DROPPED_STOPS if at in ends else 1.0
            yield list(scorer.features(text, at, at, "")), at in ends, weight
