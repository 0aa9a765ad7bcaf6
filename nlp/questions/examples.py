"""The labelled texts that the models train on."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from nlp.corpus import read_jsonl, read_lines, read_table
from nlp.questions.results import QuestionType
from nlp.questions.scores import STATEMENT
from nlp.questions.utterance import NUMBER, Ending, Utterance, read
from nlp.questions.vocabulary import DATA, question_words

# Sentences taken from each kind of edited text, besides those that hold a question word.
_PLAIN_STATEMENTS = 1200
_EDITED_TEXT = ("legal_uu", "mixed_indonli", "news_indonlu_detokenised", "wiki_tydiqa")
_SENTENCE = re.compile(r"[^.?!]+[.?! ]*")


@dataclass(frozen=True, slots=True)
class Row:
    """`asks` is None where only a question mark could tell; `type` is None where unknown."""

    utterance: Utterance
    source: str
    asks: bool | None
    type: QuestionType | None = None


def labelled(text: str, label: str, source: str) -> Row:
    if label == STATEMENT:
        return Row(read(text), source, False)
    return Row(read(text), source, True, QuestionType(label))


def written_rows() -> list[Row]:
    return [
        Row(read(text), "written", None, QuestionType(label))
        if text.endswith("?")
        else labelled(text, label, "written")
        for label, text in read_table(DATA / "written.tsv")
    ]


def facqa_rows(corpus: Path, split: str = "train") -> list[Row]:
    rows = read_jsonl(corpus / f"question/{split}/facqa.jsonl.gz")
    return [labelled(row["text"], row["label"], "facqa") for row in rows]


def training_rows(corpus: Path) -> list[Row]:
    """Every training text once, under its most trusted label. No dev text is among them."""
    # The running text repeats some dev sentences, so dev is read to keep them out.
    dev = sorted((corpus / "question/dev").glob("*.jsonl.gz"))
    seen = {_identity(read(row["text"])) for path in dev for row in read_jsonl(path)} | {""}
    seen |= {_identity(read(text)) for _, text in read_table(DATA / "guard.tsv")}
    rows = []
    for row in _all_rows(corpus):
        if (identity := _identity(row.utterance)) not in seen:
            seen.add(identity)
            rows.append(row)
    return rows


def chat_sentences(corpus: Path) -> dict[str, str]:
    """The sentences of the customer-service tweets, keyed by line and place in it."""
    return {
        f"{number}.{place}": sentence
        for number, line in enumerate(read_lines(corpus / "raw/chat_stif_lowercased.txt.gz"), 1)
        for place, sentence in enumerate(_SENTENCE.findall(line))
    }


def _identity(utterance: Utterance) -> str:
    return " ".join(word for word in utterance.spellings if word != NUMBER)


def _all_rows(corpus: Path) -> Iterator[Row]:
    def texts(name: str) -> dict[str, str]:
        rows = read_jsonl(corpus / f"question/train/{name}.jsonl.gz")
        return {row["id"]: row["text"] for row in rows}

    tydi, tweets = texts("tydi_unlabelled"), chat_sentences(corpus)
    yield from written_rows()
    yield from facqa_rows(corpus)
    yield from _model_labelled("labels_tydi.tsv", tydi, "tydi")
    yield from _model_labelled("labels_chat.tsv", texts("chat_unlabelled"), "chat")
    yield from _model_labelled("labels_tweets.tsv", tweets, "chat")
    for row in read_jsonl(corpus / "question/train/is_question.jsonl.gz"):
        yield Row(read(row["text"]), "tweets", row["label"] != STATEMENT)
    yield from _by_punctuation(tweets.values(), "tweets")
    for text in [*list(tydi.values())[::4], *texts("qasina_wh").values()]:
        yield Row(read(text), "quiz", True)
    yield from _by_punctuation(_sentences(corpus, "tweets_emot"), "social")
    for name in (*_EDITED_TEXT, "reviews_smsa_lowercased", "wiki_indocoref"):
        yield from _statements(_sentences(corpus, name))


def _model_labelled(name: str, texts: dict[str, str], source: str) -> Iterator[Row]:
    for key, label in read_table(DATA / name):
        if label != "unclear":
            yield labelled(texts[key], label, source)


def _sentences(corpus: Path, name: str) -> list[str]:
    """A fixed sample of a file's sentences."""
    lines = read_lines(corpus / f"raw/{name}.txt.gz")
    sample = random.Random(0).sample(lines, min(len(lines), 4000))
    return [sentence for line in sample for sentence in _SENTENCE.findall(line)]


def _by_punctuation(sentences: Iterable[str], source: str) -> Iterator[Row]:
    for utterance in map(read, sentences):
        asks = utterance.ending is Ending.QUESTION_MARK
        # Outside customer service, a question word with no mark is a question as often as not.
        if asks or source == "tweets" or question_words().isdisjoint(utterance.spellings):
            yield Row(utterance, source, asks)


def _statements(sentences: list[str]) -> Iterator[Row]:
    looks_asked = re.compile("|".join(rf"\b{word}" for word in sorted(question_words())), re.I)
    for index, sentence in enumerate(sentences):
        if index < _PLAIN_STATEMENTS or looks_asked.search(sentence):
            utterance = read(sentence)
            if utterance.ending is Ending.FULL_STOP and len(utterance.words) > 2:
                yield Row(utterance, "prose", False)
