"""Rules settle what is clear, the scorer most of the rest, and a tagger what is still in doubt."""

from bisect import bisect_right

from nlp.sentences import layout, marks
from nlp.sentences.enclosures import enclosures
from nlp.sentences.gaps import Gaps
from nlp.sentences.lexicon import abbreviation_kind
from nlp.sentences.run_ons import Span, read_inside
from nlp.sentences.scorer import Scorer, chance_of, logit, word_before
from nlp.sentences.suspects import Suspicion, suspicion, unmarked_openings
from nlp.sentences.taggers import Taggers
from nlp.sentences.windows import Stretch, tag

# The encoder reads some 300 words a second. Past this many in doubt, the BiLSTM reads them.
MAX_ENCODER_WORDS = 10_000

_DOUBTFUL = (0.12, 0.85)
_WORDS_AROUND_A_DOUBT = 20
_WEAK_SUSPICION_CONFIRMED = 0.25
# The BiLSTM's share in the encoder's verdict on a run-on, and its caution when it is alone.
_BILSTM_WEIGHT = 0.2
_BILSTM_CAUTION = 2.0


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
    if enclosed or '"' in text or "”" in text:
        _keep_whole(text, gaps, enclosed, line_ends)

    marked = len(gaps)
    weak, strong = _suspects(text, gaps, scorer)
    doubts = [] if light else _doubts(text, gaps, line_ends)
    if weak and not light:
        readings = tag(taggers.bilstm, [Stretch.of(text, *piece) for piece in weak])
        likely = (max(chances[:-1]) > _WEAK_SUSPICION_CONFIRMED for chances in readings)
        weak = [piece for piece, is_likely in zip(weak, likely, strict=True) if is_likely]
    if doubts or weak or strong:
        words = sum(len(text[start:end].split()) for start, end in weak + strong)
        if light or words + _WORDS_AROUND_A_DOUBT * len(doubts) > MAX_ENCODER_WORDS:
            inside = read_inside(text, weak + strong, [(taggers.bilstm, 1.0)], _BILSTM_CAUTION)
        else:
            last_words = [Stretch.of(text, _word_start(text, at), at) for at in doubts]
            for at, chances in zip(doubts, tag(taggers.encoder, last_words), strict=True):
                gaps[at] = chance_of(logit(gaps[at]) + logit(chances[-1]))
            both = [(taggers.encoder, 1 - _BILSTM_WEIGHT), (taggers.bilstm, _BILSTM_WEIGHT)]
            inside = read_inside(text, weak + strong, both)
        # What the rules and the scorer made of a mark stands.
        gaps = inside | gaps
    if len(gaps) > marked:
        _keep_whole(text, gaps, enclosed, line_ends)
    return gaps


def _suspects(text: str, gaps: Gaps, scorer: Scorer) -> tuple[list[Span], list[Span]]:
    """The weakly and the strongly suspected pieces. Suspected headlines are added to `gaps`."""
    weak: list[Span] = []
    strong: list[Span] = []
    start, whole = 0, text.strip()
    for end in [*sorted([at for at, chance in gaps.items() if chance >= 0.5]), len(text)]:
        piece = text[start:end].strip()
        words = piece.split()
        if level := suspicion(piece, words, whole):
            (strong if level is Suspicion.STRONG else weak).append((start, end))
        if not scorer.openers.isdisjoint(words[1:]) and level is not Suspicion.STRONG:
            for at in unmarked_openings(text, start, end, scorer):
                gaps.setdefault(at, scorer.chance(text, at, at, ""))
        start = end
    return weak, strong


def _doubts(text: str, gaps: Gaps, line_ends: Gaps) -> list[int]:
    """Unclear line breaks and abbreviations. At other unclear marks the encoder is no better."""
    low, high = _DOUBTFUL
    return [
        at
        for at, chance in gaps.items()
        if low < chance < high
        and (at in line_ends or (text[at - 1] == "." and abbreviation_kind(word_before(text, at))))
    ]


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
