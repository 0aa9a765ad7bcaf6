import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nlp
from nlp.corpus import read_jsonl
from nlp.relations.model import MAX_CHARACTERS
from nlp.relations.pairs import indonli, written_pairs
from nlp.relations.scoring import entailment_accuracy, relation_scores
from nlp.tasks import TASKS

CASES = read_jsonl(Path(__file__).with_name("cases.jsonl"))
ENGINES = TASKS["compare"].engines
OTHER_SIDE = {"a": "b", "b": "a", None: None}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["b"])
def test_cases(case):
    assert nlp.compare(case["a"], case["b"]).relation == case["relation"]


def assert_mirrored(a, b, engine):
    one, other = nlp.compare(a, b, engine), nlp.compare(b, a, engine)
    assert (one.relation, one.score, one.confidence) == (
        other.relation,
        other.score,
        other.confidence,
    )
    assert (one.only_in_a, one.only_in_b) == (other.only_in_b, other.only_in_a)
    assert one.says_more == OTHER_SIDE[other.says_more]
    assert (one.says_more is not None) == (one.relation == "specific")
    assert 0 <= one.score <= 1
    assert 0 <= one.confidence <= 1


@pytest.mark.parametrize("engine", ENGINES)
def test_swapping_changes_neither_relation_nor_score(engine):
    for pair in written_pairs("guard")[::20]:
        assert_mirrored(pair.a, pair.b, engine)


PIECES = [
    "tidak",
    "2",
    "juta",
    "Rp",
    "jam",
    "lebih dari",
    "ke",
    "se",
    "Budi",
    "1/2",
    "%",
    "-0",
    ".",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=8).map(
    lambda parts: " ".join(["ada", *parts])
)


@given(TEXTS, TEXTS)
def test_any_text_with_a_word_can_be_compared(a, b):
    assert_mirrored(a, b, "light")


@pytest.mark.parametrize("engine", ["encoder", "light"])
def test_the_fuller_sentence_is_named_and_entails_the_other(engine):
    fuller, plainer = "Paman membeli sapi di pasar hewan kemarin sore.", "Paman membeli sapi."
    forward, backward = nlp.compare(fuller, plainer, engine), nlp.compare(plainer, fuller, engine)
    assert (forward.says_more, forward.entailment) == ("a", "entailment")
    assert (backward.says_more, backward.entailment) == ("b", "neutral")


def test_words_that_swap_roles_are_marked():
    result = nlp.compare("Ani meminjam uang dari Budi.", "Budi meminjam uang dari Ani.")
    assert (result.only_in_a, result.only_in_b) == (((0, 3), (23, 27)), ((0, 4), (24, 27)))


def test_closeness_is_graded():
    sentence = "Petani di Brebes memanen bawang merah pekan ini."
    others = [
        "Pekan ini bawang merah dipanen oleh petani Brebes.",
        "Petani di Nganjuk memanen cabai pekan ini.",
        "Harga bawang di pasar induk mulai turun.",
        "Gitaris itu merilis album keduanya.",
    ]
    scores = [nlp.compare(sentence, other).score for other in others]
    assert scores == sorted(set(scores), reverse=True)
    assert scores[0] > 0.8
    assert scores[-1] < 0.2


@pytest.mark.parametrize(
    ("hypothesis", "entailment"),
    [
        ("Lebih dari 400 rumah terendam.", "entailment"),
        ("Lebih dari 500 rumah terendam.", "contradiction"),
    ],
)
def test_entailment_compares_numbers(hypothesis, entailment):
    premise = "Sebanyak 430 rumah terendam setelah tanggul sungai jebol."
    assert nlp.compare(premise, hypothesis).entailment == entailment


@pytest.mark.parametrize(
    "typed",
    ["KAMI TIDAK PUNYA UANG", " kami  tdk\npunya\u00a0uang", "Kami tidak pu\u200bnya uang!"],
)
def test_typing_makes_no_difference(typed):
    result = nlp.compare("Kami tidak punya uang.", typed)
    assert (result.relation, result.score, result.only_in_b) == ("equivalent", 1.0, ())


def test_a_number_spelt_out_is_the_same_sentence():
    assert nlp.compare("Ongkosnya Rp5.000, kata dia.", "Ongkosnya lima ribu kata dia").score == 1


def test_a_change_past_the_encoders_reach_is_still_seen():
    opening = "Warga desa bergotong royong membersihkan saluran air di sekitar balai. " * 40
    result = nlp.compare(opening + "Airnya aman diminum.", opening + "Airnya tidak aman diminum.")
    assert result.relation != "equivalent"
    assert len(result.only_in_b) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "needs_two"), (" ?! 😀", "needs_two"), ("a" * (MAX_CHARACTERS + 1), "too_long")],
    ids=["empty", "no words", "too long"],
)
def test_unusable_input_is_refused(text, reason):
    with pytest.raises(nlp.InputError) as refusal:
        nlp.compare("Hari ini cerah.", text)
    assert refusal.value.reason == reason


def test_the_light_engine_loads_no_heavy_library():
    script = (
        "import sys, nlp; nlp.compare('Ia datang.', 'Ia pergi.', 'light');"
        "print({'torch', 'gensim', 'sklearn', 'scipy', 'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(("engine", "floor"), [("encoder", 80), ("light", 72)])
def test_relation_scores_hold(engine, floor):
    scores = relation_scores(TASKS["compare"].load(), written_pairs("test")[::3], engine)
    assert scores["macro_f1"] > floor
    assert scores["closeness_spearman"] > 0.65


def test_entailment_accuracy_holds(corpus):
    rows = indonli(corpus, "dev")[::40]
    assert entailment_accuracy(TASKS["compare"].load(), rows, "encoder") > 68
