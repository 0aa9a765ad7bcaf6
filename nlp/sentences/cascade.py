"""Rules settle what is clear, the scorer most of the rest, and a tagger what is still in doubt."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from nlp.sentences import layout, marks
from nlp.sentences.enclosures import enclosures
from nlp.sentences.gaps import Gaps
from nlp.sentences.scorer import Scorer, chance_of, logit
from nlp.sentences.suspects import WORD, Suspicion, suspicion, unmarked_openings
from nlp.sentences.taggers import Taggers
from nlp.sentences.windows import Stretch, Tagger, tag

# The encoder reads some 300 words a second. Past this many in doubt, the BiLSTM reads them.
MAX_ENCODER_WORDS = 10_000

_DOUBTFUL = (0.3, 0.7)
_WORDS_AROUND_A_DOUBT = 20
_WEAK_SUSPICION_CONFIRMED = 0.25
# Added to a tagger's logit. A writer who uses stops has seldom left one out.
_UNFINISHED_BIAS, _FINISHED_BIAS = 0.3, -1.0
_LIGHT_FINISHED_BIAS = -3.0

Span = tuple[int, int]


def cascade(text: str, line_ends: Gaps, scorer: Scorer, taggers: Taggers, light: bool) -> Gaps:
    gaps = {
        end: scorer.chance(text, start, end, mark) if verdict is None else verdict
        for start, end, mark, verdict in marks.candidates(text, scorer)
    }
    for at, chance in line_ends.items():
        gaps[at] = max(chance, gaps.get(at, 0.0))
    for at in layout.item_starts(text):
        gaps[at - 1 if text[at - 1].isspace() else at] = marks.SURE
    enclosed = enclosures(text)
    _keep_whole(text, gaps, enclosed, line_ends)

    marked = len(gaps)
    weak, strong = _suspects(text, gaps, scorer)
    low, high = _DOUBTFUL
    doubts = [] if light else [at for at, chance in gaps.items() if low < chance < high]
    if weak and not light:
        readings = tag(taggers.bilstm, [Stretch.of(text, *piece) for piece in weak])
        likely = (max(chances[:-1]) > _WEAK_SUSPICION_CONFIRMED for chances in readings)
        weak = [piece for piece, is_likely in zip(weak, likely, strict=True) if is_likely]
    if doubts or weak or strong:
        words = sum(len(text[start:end].split()) for start, end in weak + strong)
        light = light or words + _WORDS_AROUND_A_DOUBT * len(doubts) > MAX_ENCODER_WORDS
        tagger = taggers.bilstm if light else taggers.encoder
        finished_bias = _LIGHT_FINISHED_BIAS if light else _FINISHED_BIAS
        last_words = [Stretch.of(text, _word_start(text, at), at) for at in doubts]
        for at, chances in zip(doubts, tag(tagger, last_words), strict=True):
            gaps[at] = chance_of(logit(gaps[at]) + logit(chances[-1]))
        for piece, at, chance in read_inside(text, weak + strong, tagger):
            bias = finished_bias if marks.is_finished(piece) else _UNFINISHED_BIAS
            gaps.setdefault(at, chance_of(logit(chance) + bias))
    if len(gaps) > marked:
        _keep_whole(text, gaps, enclosed, line_ends)
    return gaps


def read_inside(
    text: str, pieces: Sequence[Span], tagger: Tagger
) -> Iterator[tuple[str, int, float]]:
    """The piece, offset and tagger's chance of each gap where a sentence could begin."""
    readings = tag(tagger, [Stretch.of(text, *piece) for piece in pieces])
    for (start, end), chances in zip(pieces, readings, strict=True):
        piece, words = text[start:end].strip(), list(WORD.finditer(text, start, end))
        for word, following, chance in zip(words, words[1:], chances, strict=False):
            if marks.may_open(following[0]):
                yield piece, word.end(), chance


def _suspects(text: str, gaps: Gaps, scorer: Scorer) -> tuple[list[Span], list[Span]]:
    """The weakly and the strongly suspected pieces. Suspected headlines are added to `gaps`."""
    weak: list[Span] = []
    strong: list[Span] = []
    start, length = 0, len(text.strip())
    for end in [*sorted([at for at, chance in gaps.items() if chance >= 0.5]), len(text)]:
        piece = text[start:end].strip()
        words = piece.split()
        level = suspicion(piece, words, is_whole_text=len(piece) == length)
        if level is not Suspicion.NONE:
            (strong if level is Suspicion.STRONG else weak).append((start, end))
        if level is not Suspicion.STRONG and not scorer.openers.isdisjoint(words[1:]):
            for at in unmarked_openings(text, start, end, scorer):
                gaps.setdefault(at, scorer.chance(text, at, at, ""))
        start = end
    return weak, strong


def _word_start(text: str, end: int) -> int:
    earliest = max(0, end - 40)
    return max(earliest, text.rfind(" ", earliest, end - 1))


def _keep_whole(text: str, gaps: Gaps, enclosed: list[Span], line_ends: Gaps) -> None:
    """Drop the boundaries inside quotations and brackets, but for line breaks."""
    places = sorted(gaps)
    for opening, closing in enclosed:
        for at in places[bisect_right(places, opening) : bisect_right(places, closing)]:
            if at not in line_ends:
                gaps.pop(at, None)
    # A lone mark after a stop closes the sentence before it, unless it opens a quotation.
    if '. "' in text or ". ”" in text:
        openings = {opening for opening, _ in enclosed}
        for at in places:
            if marks.LONE_CLOSER.match(text, at) and at + 1 not in openings:
                gaps.setdefault(at + 2, gaps.pop(at, 0.9))
