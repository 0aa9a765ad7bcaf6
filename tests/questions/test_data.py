import pytest

from nlp.corpus import read_table
from nlp.questions.learning import LABELS, guard_examples
from nlp.questions.utterance import read
from nlp.questions.vocabulary import DATA
from nlp.words.slang import slang, standard_form


def spelled(texts):
    return {tuple(read(text).spellings) for text in texts}


@pytest.mark.parametrize("name", ["labels_chat.tsv", "labels_tydi.tsv", "labels_tweets.tsv"])
def test_each_row_has_one_valid_label(name):
    keys, labels = zip(*read_table(DATA / name), strict=True)
    assert len(set(keys)) == len(keys)
    assert set(labels) <= {*LABELS, "unclear"}


@pytest.mark.parametrize("name", ["word_classes.tsv", "answer_nouns.tsv"])
def test_no_word_is_listed_twice(name):
    words = [word for _, group in read_table(DATA / name) for word in group.split()]
    assert len(set(words)) == len(words)


def test_the_guard_covers_every_label_and_is_not_trained_on():
    guard = guard_examples()
    written = [text for _, text in read_table(DATA / "written.tsv")]
    assert {example.label for example in guard} == set(LABELS)
    assert not spelled(example.text for example in guard) & spelled(written)


def test_slang_is_listed_once_and_never_leads_to_more_slang():
    rows = read_table(DATA.parents[1] / "words/slang.tsv")
    assert len(rows) == len(slang(ambiguous=True))
    assert all(row[0].islower() and row[2:] in ([], ["ambiguous"]) for row in rows)
    assert not {word for standard in slang().values() for word in standard.split()} & set(slang())


@pytest.mark.parametrize(
    ("typed", "standard"),
    [("BRP", "berapa"), ("gmnnn", "bagaimana"), ("dmn", "di mana"), ("maaf", "maaf"), ("dr", "dr")],
)
def test_standard_forms(typed, standard):
    assert standard_form(typed) == standard
