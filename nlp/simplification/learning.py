"""Learns plainer words, and where readers want cuts, from approved corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from nlp.corpus import read_table
from nlp.errors import InputError, check_length
from nlp.simplification.alignment import edit_labels, is_content
from nlp.simplification.learned import LEARNED, Learned
from nlp.simplification.model import Simplifier
from nlp.simplification.swaps import KEEP, Swap, SwapList, plain_words
from nlp.simplification.tokens import STOPS, Tokens, any_tagged, length, tokenise, words
from nlp.simplification.vocabulary import DATA
from nlp.simplification.word_classes import classified
from nlp.tasks import Example, Mark, ModelFiles, Progress
from nlp.words.opposites import opposed
from nlp.words.phrases import Phrases

MAX_CHARACTERS = 4096
_LONGEST_PHRASE, _LONGEST_PLAIN_FORM = 3, 6
# One correction of a word alone counts as much as two sentences that show it.
_ENOUGH = 2
# Readers may stop a kind of cut altogether, but may only tip the tagger towards one.
_NUDGE, _LEAST_NUDGE, _MOST_NUDGE = 0.07, -1.0, 0.14
_MOST_CUT_EXAMPLES, _LONGEST_CUT_EXAMPLE = 200, 80


def check(example: Example) -> Example:
    text, label = (" ".join(side.split()) for side in (example.text, example.label))
    for name, side in (("text", text), ("label", label)):
        check_length(side, MAX_CHARACTERS)
        if not any(map(str.isalpha, side)):
            raise InputError(
                f"The {name} has no words. The label is the plain form of the text.", "empty"
            )
    return Example(text, label)


def guard_examples() -> list[Example]:
    """A row with no rewrite is plain already."""
    return [Example(row[0], row[-1]) for row in read_table(DATA / "guard_examples.tsv")]


def mark(model: Simplifier, examples: Sequence[Example]) -> list[Mark]:
    """The credit is the F1 of the answer's words and word pairs against the label's."""
    marks = []
    for example in examples:
        answer = model.predict(example.text).text
        got, wanted = (
            Counter([*side, *pairwise(side)])
            for side in (words(tokenise(text)) for text in (answer, example.label))
        )
        marks.append(Mark(answer, 2 * (got & wanted).total() / (got.total() + wanted.total())))
    return marks


def retrain(active: ModelFiles, examples: Sequence[Example], out: Path, progress: Progress) -> None:
    """Everything is learned afresh from `examples`, so one that was erased leaves no trace."""
    pairs = [(classified(tokenise(e.text)), classified(tokenise(e.label))) for e in examples]
    shipped = Simplifier(ModelFiles(active.shipped))
    wanted: Counter[str] = Counter()
    cuttable = [
        (e.text, *pair)
        for e, pair in zip(examples, pairs, strict=True)
        if len(pair[0]) <= _LONGEST_CUT_EXAMPLE
    ]
    cuttable = cuttable[-_MOST_CUT_EXAMPLES:]
    for done, (text, source, label) in enumerate(cuttable):
        wanted.update(_cuts(source, label))
        wanted.subtract(_cuts(source, classified(tokenise(shipped.predict(text).text))))
        progress(done / len(cuttable))
    # Readers differ, so a wish counts from its second time on.
    nudges = {
        word: max(_LEAST_NUDGE, min(_MOST_NUDGE, _NUDGE * count))
        for word, count in wanted.items()
        if abs(count) >= _ENOUGH
    }
    Learned(list(_swaps(pairs)), nudges).write(out / LEARNED)
    progress(1.0)


def _cuts(source: Tokens, rewrite: Tokens) -> list[str]:
    openers = edit_labels(source, rewrite)["opener"]
    return [token.word for token, opener in zip(source, openers, strict=True) if opener]


def _swaps(pairs: Sequence[tuple[Tokens, Tokens]]) -> Iterator[Swap]:
    """Each phrase's most wanted form, which may be itself. A tie goes to the latest example."""
    listed = SwapList(plain_words())
    shown = [list(_differences(source, label, listed)) for source, label in pairs]
    phrases = Phrases(swap.hard for found in shown for swap in found if swap)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for (source, label), found in reversed(list(zip(pairs, shown, strict=True))):
        swaps = {swap.hard: swap.plain for swap in found if swap}
        is_word = length(source) <= _LONGEST_PHRASE
        for hard, plain in swaps.items():
            is_the_point = is_word or (len(found) == 1 and plain != KEEP)
            votes[hard][plain] += _ENOUGH if is_the_point else 1
        for hard in (_present(phrases, source) & _present(phrases, label)) - swaps.keys():
            votes[hard][KEEP] += 1
    for hard, forms in votes.items():
        plain, count = forms.most_common(1)[0]
        is_useful = (
            hard in listed.swaps if plain == KEEP else not opposed(hard.split(), plain.split())
        )
        if count >= _ENOUGH and is_useful:
            yield Swap(hard, plain)


def _present(phrases: Phrases, tokens: Tokens) -> set[str]:
    lower = words(tokens)
    return {
        " ".join(phrase)
        for index in phrases.places(lower)
        for phrase in phrases.matches(lower, index)
    }


def _differences(source: Tokens, label: Tokens, listed: SwapList) -> Iterator[Swap | None]:
    """Where a correction departs from the shipped lists: a swap, or None for any other change."""
    source, label = (side[:-1] if side[-1].text in STOPS else side for side in (source, label))
    old, new = words(source), words(label)
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    if len(old) <= _LONGEST_PHRASE and "replace" not in (block[0] for block in blocks):
        yield Swap(" ".join(old), KEEP if old == new else " ".join(new))
        return
    known = list(listed.changes(source))
    for verdict, start, end, new_start, new_end in blocks:
        hard, plain = source[start:end], label[new_start:new_end]
        inside = [change for change in known if change.start < end and start < change.end]
        if verdict == "equal":
            kept = (old[c.start : c.end] for c in inside if start <= c.start and c.end <= end)
            yield from (Swap(" ".join(phrase), KEEP) for phrase in kept)
        elif not inside or not all(set(words(change.new)) <= set(new) for change in inside):
            is_swap = _is_wording(hard, plain, is_whole=len(hard) == len(old))
            yield Swap(" ".join(words(hard)), " ".join(words(plain))) if is_swap else None


def _is_wording(hard: Tokens, plain: Tokens, is_whole: bool) -> bool:
    """Other words for the same thing, rather than another name, number or sentence."""
    if not (0 < len(hard) <= _LONGEST_PHRASE and 0 < len(plain) <= _LONGEST_PLAIN_FORM):
        return False
    names = [token for token in hard + plain if token.tag == "PROPN" and token.start > 0]
    is_plain = not (names or any_tagged(hard + plain, "NUM", "PUNCT"))
    return is_plain and (is_whole or any(map(is_content, hard)))
