"""Training passages for the splitter: sentences from the corpora, typed in several ways."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nlp.corpus import read_jsonl, read_lines
from nlp.sentences.enclosures import enclosures
from nlp.sentences.lexicon import DATA, abbreviation_kind
from nlp.sentences.typing_styles import unpunctuated

Passage = list[str]

_STOP = re.compile(r"""(\S*?)([.?!]+)["”')]*(?:\[\d+\])* (?=(\S))""")
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,?!]|nya\b)")
_FINAL_MARK = re.compile(r"[.?!]+$")
_PLACEHOLDER = re.compile(r"xxx(\w+?)xxx")


@dataclass(frozen=True)
class Source:
    """`share` is how often it is drawn from, in relation to the other sources."""

    passages: list[Passage]
    share: float
    informal: bool = False


def read_written(name: str) -> list[Passage]:
    """Model-written passages, one a line, with ` | ` between sentences."""
    return [line.split(" | ") for line in read_lines(DATA / name) if line]


def read_sources(corpus: Path) -> dict[str, Source]:
    def units(name: str) -> list[Passage]:
        rows = read_jsonl(corpus / f"split/train/{name}.jsonl.gz")
        return [row["sentences"] for row in rows]

    def gold(*names: str) -> list[Passage]:
        # Some units hold two sentences.
        return [[s for u in row for s in _at_clear_stops(u)] for n in names for row in units(n)]

    def raw(name: str) -> list[str]:
        return read_lines(corpus / f"raw/{name}.txt.gz")

    def edited(*names: str) -> list[Passage]:
        passages = (_at_clear_stops(line) for name in names for line in raw(name))
        return [kept for p in passages if (kept := [s for s in p if _is_whole(s)])]

    def informal(*names: str) -> list[Passage]:
        lines = (_as_typed(line) for name in names for line in raw(name))
        passages = (_at_clear_stops(line, informal=True) for line in lines)
        # A long stretch, or a message with no stop inside, has boundaries that nobody marked.
        return [p for p in passages if max(len(s.split()) for s in p) <= (24 if p[1:] else 10)]

    return {
        "gsd": Source(gold("ud_gsd"), 19),
        "news": Source(gold("ud_csui", "ud_csui", "ntrex"), 7),
        "raw news": Source(edited("news_indonlu_detokenised", "mixed_indonli"), 14),
        "encyclopaedia": Source(edited("wiki_tydiqa", "wiki_indocoref"), 15),
        "everyday": Source(gold("tatoeba", "talpco"), 7),
        "law": Source(units("legal_lists_rule_derived"), 1),
        "tweets": Source([p for p in informal("tweets_emot") if p[1:]], 17, True),
        "chat": Source(informal("chat_stif_lowercased", "chat_indosmd"), 6, True),
        "reviews": Source(informal("reviews_smsa_lowercased", "reviews_nusax"), 4, True),
        "written": Source(read_written("chat.txt"), 10, True),
    }


def labelled_windows(corpus: Path, seed: int) -> Iterator[tuple[list[str], list[bool]]]:
    """Endless windows of words, and whether a sentence ends after each word."""
    chance = random.Random(seed)
    sources = list(read_sources(corpus).values())
    streams = [_endlessly(source.passages, chance) for source in sources]
    while True:
        (index,) = chance.choices(range(len(sources)), [source.share for source in sources])
        informal = sources[index].informal
        sentences = list(next(streams[index]))
        while not informal and sum(len(s.split()) for s in sentences) < 45:
            sentences += next(streams[index])
        if not informal:
            sentences = sentences[chance.randrange(max(1, len(sentences) - 3)) :]
        if chance.random() < 0.08:
            sentences = sentences[:1]
        typed = [words for s in _retyped(sentences, informal, chance) if (words := s.split())]
        words = [word for sentence in typed for word in sentence]
        ends = [at == len(s) - 1 for s in typed for at in range(len(s))]
        # Long texts are read in windows, which start in the middle of a sentence.
        start = chance.randrange(12) if len(words) > 40 and chance.random() < 0.3 else 0
        if len(words) > 2:
            yield words[start : start + 64], ends[start : start + 64]


def _retyped(sentences: Passage, informal: bool, chance: random.Random) -> Passage:
    style = chance.random()
    if style < (0.55 if informal else 0.76):
        return [unpunctuated(sentence) for sentence in sentences]
    dropped = chance.choice((0.0, 0.3, 0.3, 1.0))
    typed = [_FINAL_MARK.sub("", s) if chance.random() < dropped else s for s in sentences]
    if chance.random() < 0.3:
        typed = [sentence.lower() for sentence in typed]
        # Phones capitalise the first word of a message.
        return [typed[0].capitalize(), *typed[1:]] if chance.random() < 0.4 else typed
    return typed


def _endlessly(passages: list[Passage], chance: random.Random) -> Iterator[Passage]:
    while True:
        yield from chance.sample(passages, len(passages))


def _as_typed(line: str) -> str:
    """Undo the tokenising and masking that the informal corpora went through."""
    masks = {"user": "@admin", "number": "3"}
    return _PLACEHOLDER.sub(lambda m: masks.get(m[1], "081234"), _SPACE_BEFORE_MARK.sub("", line))


def _is_whole(sentence: str) -> bool:
    words = sentence.split()
    plain = sum(word.strip('.,"()').isalpha() and word.isascii() for word in words)
    return 3 <= len(words) <= 60 and plain > 0.7 * len(words) and sentence[-1] in '.?!"”'


def _at_clear_stops(text: str, informal: bool = False) -> Passage:
    """Cut where punctuation leaves little doubt, which gives unlabelled text its labels."""
    spans = enclosures(text)
    sentences, start = [], 0
    for match in _STOP.finditer(text):
        word, marks, following = match.groups()
        end = match.end() - 1
        if marks == "." and abbreviation_kind(word.lstrip('("“')):
            continue
        if len(text[start:end].split()) < (3 if ".." in marks else 1 + word.isdigit()):
            continue
        trails = text.startswith(("[URL", "#", "wk", "haha", "hehe"), end + 1)
        opens = following.isupper() or following in '"“' or (informal and following.isalnum())
        if opens and not trails and not any(first < end <= last for first, last in spans):
            sentences.append(text[start:end])
            start = end + 1
    return [*sentences, text[start:]]
