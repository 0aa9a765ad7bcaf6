"""Builds the lexicon of word classes from the treebanks and Wordnet Bahasa."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

from nlp.corpus import read_lines, read_table
from nlp.simplification.treebank import trees
from nlp.simplification.word_classes import CLASSES

_WORDNET_CLASSES = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
_TREEBANK_VOTE = 3
_LOWER_CASE_WORD = re.compile(r"\b[a-z]+(?:-[a-z]+)?\b")
_FREQUENT = 2
# Nouns such as "berlian" and "membran" only look like verbs.
_LONGEST_LOOKALIKE = 7
_NOUN_SHAPE = re.compile(r"pe\w{5,}(?<!nya)|\w{4,}(?:(?<!k)an|asi|tas|isme)")
_VERB_SHAPE = re.compile(r"(?:me[mnlrwy]|ber)\w{3,}|di\w{3,}(?:kan|i)")


def train_classes(corpus: Path, out: Path) -> None:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for tree in trees(corpus):
        for word in tree.words:
            if word.tag in _WORDNET_CLASSES.values():
                votes[tree.text[word.start : word.end]][word.tag] += _TREEBANK_VOTE
    in_treebank = set(votes)
    for lemma, sense in read_table(corpus / "lexicon" / "wordnet_bahasa.tsv.gz"):
        tag = _WORDNET_CLASSES[sense[-1]]
        # WordNet lists bare roots as verbs, and verbs as the adjectives that they translate.
        if (
            _VERB_SHAPE.fullmatch(lemma)
            and lemma not in in_treebank
            and len(lemma) > _LONGEST_LOOKALIKE * (tag == "NOUN")
        ):
            tag = "VERB"
        elif tag == "VERB" and not lemma.startswith(("me", "ber", "ter", "di")):
            continue
        votes[lemma][tag] += 1
    used = Counter(
        word
        for path in sorted((corpus / "raw").glob("*.txt.gz"))
        if not path.name.startswith(("tweets", "chat")) and "lowercased" not in path.name
        for word in _LOWER_CASE_WORD.findall("\n".join(read_lines(path)))
    )
    for word in used.keys() - votes.keys():
        if used[word] >= _FREQUENT and _NOUN_SHAPE.fullmatch(word):
            votes[word]["VERB" if _VERB_SHAPE.fullmatch(word) else "NOUN"] += 1
    lists = defaultdict(list)
    for word in sorted(used.keys() & votes.keys()):
        lists[votes[word].most_common(1)[0][0]].append(word)
    for noun, senses in read_table(corpus / "lexicon" / "noun_supersense.tsv.gz"):
        counts = {name: int(count) for name, count in (s.split(":") for s in senses.split())}
        if noun in used and 2 * counts.get("person", 0) > sum(counts.values()):
            lists["person"].append(noun)
    joined = {name: " ".join(words) for name, words in lists.items()}
    (out / CLASSES).write_text(json.dumps(joined, indent=0, sort_keys=True), encoding="utf-8")
