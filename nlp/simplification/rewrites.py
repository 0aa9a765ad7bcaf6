"""The model-written rewrites, joined to their sources in the corpus."""

import re
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from nlp.corpus import read_jsonl, read_lines, read_table
from nlp.simplification.word_classes import known_class

GENRES = ("news", "encyclopaedia", "law")
FOLDER = Path(__file__).parent / "data" / "rewrites"
_HELD_OUT_PER_GENRE = 100
_HELD_OUT_PER_THOUSAND = 150
_WORD = re.compile(r"[^\W\d]+")
_INNER_CAPITAL = re.compile(r"(?<=[\w,)] )[A-Z][^\W\d]*")


@dataclass(frozen=True, slots=True)
class Rewrite:
    source: str
    plain: str
    held_out: bool


def rewrites(corpus: Path) -> list[Rewrite]:
    """Held out are the first hundred rows of each genre that a hash of the id picks."""
    pool = read_jsonl(corpus / "simplify" / "train" / "unlabelled_hard.jsonl.gz")
    news = read_lines(corpus / "raw" / "news_indonlu_detokenised.txt.gz")
    sources = {row["id"]: row["complex"] for row in pool}
    sources |= {f"news:{number}": line for number, line in enumerate(news, start=1)}
    result = []
    for genre in GENRES:
        rows = read_table(FOLDER / f"{genre}.tsv")
        picked = [key for key, _ in rows if crc32(key.encode()) % 1000 < _HELD_OUT_PER_THOUSAND]
        held_out = set(picked[:_HELD_OUT_PER_GENRE])
        result += [
            Rewrite(_cased(sources[key], plain), plain, key in held_out) for key, plain in rows
        ]
    return result


def _cased(source: str, plain: str) -> str:
    """Some news sources are all in lower case; they take their capitals from the rewrite."""
    if not source.islower():
        return source
    written = _WORD.findall(plain)
    unknown = [word for word in written if not known_class(word.lower().removesuffix("nya"))]
    capitals = [*unknown, *_INNER_CAPITAL.findall(plain)]
    names = {word.lower(): word for word in capitals if word.lower() not in written}
    cased = _WORD.sub(lambda word: names.get(word[0], word[0]), source)
    return _WORD.sub(lambda word: word[0][0].upper() + word[0][1:], cased, count=1)
