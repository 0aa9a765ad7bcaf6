"""Trains the tagger: the adapter on the treebanks, then the heads on those and the rewrites."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch

from nlp.encoder.runtime import Adapter
from nlp.fitting import batched, fit
from nlp.simplification.alignment import edit_labels
from nlp.simplification.labels import ADAPTER
from nlp.simplification.model import prepared
from nlp.simplification.rewrites import rewrites
from nlp.simplification.tagger import word_vectors
from nlp.simplification.tagger_network import Heads, Labelled, TaggerNetwork
from nlp.simplification.tokens import Tokens, closed_up, tokenise
from nlp.simplification.treebank import trees
from nlp.simplification.word_classes import classified

_SYNTAX_BATCH, _EDITS_BATCH = 6, 24
_SYNTAX_TOKENS, _EDITS_TOKENS = range(13, 71), range(16, 91)
_EPOCHS = 7


def train_syntax(corpus: Path, out: Path) -> None:
    """One pass over the treebanks' longer sentences."""
    held_out = {rewrite.source for rewrite in rewrites(corpus) if rewrite.held_out}
    examples: list[Labelled] = [
        (_spelled(tokens), tree.labels(tokens))
        for tree in trees(corpus)
        if tree.text not in held_out and len(tokens := tokenise(tree.text)) in _SYNTAX_TOKENS
    ]
    network = TaggerNetwork()
    batches = batched(random.Random(0).sample(examples, len(examples)), _SYNTAX_BATCH)
    fit(
        network,
        batches,
        network.loss,
        1.5e-3,
        final_share=0.4,
        checkpoint=out / "syntax.checkpoint",
    )
    network.save(out)


def train_edits(corpus: Path, out: Path) -> None:
    """The heads alone, from `train_syntax`'s weights, on what the served encoder gives them."""
    torch.manual_seed(0)
    shuffler = random.Random(0)
    adapter = Adapter(out / ADAPTER)
    examples = [
        (torch.from_numpy(word_vectors(adapter, example[0])), example)
        for example in _examples(corpus)
    ]
    batches: list[Sequence[tuple[torch.Tensor, Labelled]]] = []
    for _ in range(_EPOCHS):
        alike = batched(
            sorted(examples, key=lambda e: len(e[0]) + shuffler.random() * 3), _EDITS_BATCH
        )
        batches += shuffler.sample(alike, len(alike))
    heads = Heads(dropout=0.3)
    heads.start_from(out)
    fit(heads, batches, lambda batch: heads.loss(*zip(*batch, strict=True)), 1.5e-3)
    heads.save(out)


def _examples(corpus: Path) -> Iterator[Labelled]:
    """Each rewrite's source, with its tree where it has one, and then the other trees."""
    tree_of = {tree.text: tree for tree in trees(corpus)}
    for rewrite in rewrites(corpus):
        tree = tree_of.pop(rewrite.source, None)
        source = prepared(classified(tokenise(rewrite.source)))
        if not rewrite.held_out and len(source) in _EDITS_TOKENS:
            labels = edit_labels(source, classified(tokenise(rewrite.plain)))
            yield _spelled(source), {**labels, **(tree.labels(source) if tree else {})}
    for tree in tree_of.values():
        if len(tokens := tokenise(tree.text)) in _EDITS_TOKENS:
            yield _spelled(tokens), tree.labels(tokens)


def _spelled(tokens: Tokens) -> list[str]:
    return [closed_up(token.text) for token in tokens]
