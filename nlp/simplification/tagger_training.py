"""Trains the tagger: first on the treebanks, then on the aligned rewrites."""

import random
from collections.abc import Sequence
from pathlib import Path

from nlp.fitting import batched, fit
from nlp.simplification.alignment import edit_labels
from nlp.simplification.model import prepared
from nlp.simplification.rewrites import rewrites
from nlp.simplification.tagger_network import Labelled, TaggerNetwork
from nlp.simplification.tokens import closed_up, tokenise
from nlp.simplification.treebank import trees
from nlp.simplification.word_classes import classified

_BATCH = 6
_TREEBANK_TOKENS = range(13, 71)
_LONGEST_SOURCE = 90


def train_syntax(corpus: Path, out: Path) -> None:
    """One pass over the treebanks' longer sentences."""
    held_out = {rewrite.source for rewrite in rewrites(corpus) if rewrite.held_out}
    examples: list[Labelled] = [
        ([closed_up(token.text) for token in tokens], tree.labels(tokens))
        for tree in trees(corpus)
        if tree.text not in held_out and len(tokens := tokenise(tree.text)) in _TREEBANK_TOKENS
    ]
    _fit(TaggerNetwork(dropout=0.15), _passes(examples, 1), out, 1.5e-3, final_share=0.4)


def train_edits(corpus: Path, out: Path) -> None:
    """Two passes over the rewrites, from `train_syntax`'s weights. Half of them have a tree too."""
    tree_of = {tree.text: tree for tree in trees(corpus)}
    examples: list[Labelled] = []
    for rewrite in rewrites(corpus):
        source = prepared(classified(tokenise(rewrite.source)))
        if not rewrite.held_out and len(source) <= _LONGEST_SOURCE:
            labels = edit_labels(source, classified(tokenise(rewrite.plain)))
            if rewrite.source in tree_of:
                labels |= tree_of[rewrite.source].labels(source)
            examples.append(([closed_up(token.text) for token in source], labels))
    network = TaggerNetwork(dropout=0.3)
    network.start_from(out)
    _fit(network, _passes(examples, 2), out, 1e-3, final_share=0.0)


def _passes(examples: Sequence[Labelled], count: int) -> list[Sequence[Labelled]]:
    shuffler = random.Random(0)
    orders = [shuffler.sample(examples, len(examples)) for _ in range(count)]
    return batched([example for order in orders for example in order], _BATCH)


def _fit(
    network: TaggerNetwork,
    batches: Sequence[Sequence[Labelled]],
    out: Path,
    learning_rate: float,
    final_share: float,
) -> None:
    fit(
        network,
        batches,
        network.loss,
        learning_rate,
        final_share=final_share,
        checkpoint=out / "tagger.checkpoint",
        report=lambda _: network.save(out),
    )
    network.save(out)
