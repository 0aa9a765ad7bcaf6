"""The classifier's word lists."""

from functools import cache
from pathlib import Path

from nlp.corpus import read_table
from nlp.questions.results import QuestionType

DATA = Path(__file__).parent / "data"


@cache
def closed_classes() -> dict[str, str]:
    """Word to class."""
    rows = read_table(DATA / "word_classes.tsv")
    return {word: name for name, words in rows for word in words.split()}


@cache
def types_shown() -> dict[str, list[QuestionType]]:
    """For each question word or particle, the types that it can show."""
    rows = read_table(DATA / "question_words.tsv")
    return {row[0]: [QuestionType(name) for name in row[1].split()] for row in rows}


@cache
def question_words() -> frozenset[str]:
    """The question words proper, without the particles."""
    return frozenset(row[0] for row in read_table(DATA / "question_words.tsv") if len(row) == 2)


@cache
def answer_kinds() -> dict[str, str]:
    """Word to the kind of answer that it points to."""
    rows = read_table(DATA / "answer_nouns.tsv")
    return {word: name for name, words in rows for word in words.split()}


@cache
def compounds() -> frozenset[str]:
    return frozenset(row[0] for row in read_table(DATA / "compounds.tsv"))
