"""The text files that hold the simplifier's knowledge."""

import re
from collections import Counter

import pytest

from nlp.corpus import read_table
from nlp.simplification import rewrites
from nlp.simplification.swaps import DROP, KEEP, formulas, plain_words
from nlp.simplification.tokens import tokenise, words
from nlp.simplification.verbs import action_nouns, active_form
from nlp.simplification.vocabulary import DATA, groups
from nlp.words.phrases import markers

SWAPS = plain_words() + [swap for swaps in formulas().swaps.values() for swap in swaps]
CONDITION = re.compile(r"mild|asked|clause|bare|acted|passive|(not-)?(before|after|near|with)=\S+")


def test_there_are_enough_hard_words():
    assert len({swap.hard for swap in SWAPS if swap.plain not in (KEEP, DROP)}) >= 800


def test_every_swap_is_well_formed_and_can_be_reached():
    for swap in SWAPS:
        assert words(tokenise(swap.hard)) == swap.hard.split(), swap
        assert swap.plain != swap.hard, swap
        assert all(map(CONDITION.fullmatch, swap.conditions)), swap
    repeats = Counter((swap.hard, swap.conditions) for swap in SWAPS)
    assert [key for key, count in repeats.items() if count > 1] == []


def test_no_swap_adds_or_loses_a_negation_modal_or_hedge():
    def kinds(phrase):
        return {kind for kind, phrases in markers().items() if phrases.places(phrase.split())}

    assert [s for s in SWAPS if s.plain != KEEP and kinds(s.hard) != kinds(s.plain)] == []


def test_action_nouns_pair_an_active_verb_with_its_passive():
    for active, passive in action_nouns().values():
        assert active.startswith("me") and passive.startswith("di")
        assert active[-3:] == passive[-3:]


@pytest.mark.parametrize(
    ("passive", "active"),
    [
        ("ditulis", "menulis"),
        ("dipukul", "memukul"),
        ("disusun", "menyusun"),
        ("dikirim", "mengirim"),
        ("dibeli", "membeli"),
        ("diperbaiki", "memperbaiki"),
        ("dirawat", "merawat"),
        ("dizork", None),
    ],
)
def test_active_forms(passive, active):
    assert active_form(passive) == active


def test_word_groups_are_in_lower_case_and_in_use():
    source = "".join(path.read_text(encoding="utf-8") for path in DATA.parent.glob("*.py"))
    for name, group in groups().items():
        assert all(phrase == phrase.lower().strip() and phrase for phrase in group.all), name
        assert name.isupper() or f'"{name}"' in source, name


def test_glossary_terms_are_explained_once_and_briefly():
    rows = read_table(DATA / "glossary.tsv")
    assert len({row[0] for row in rows}) == len(rows) > 150
    assert all(row[0].islower() and len(row[1].split()) <= 14 for row in rows)


def test_the_rewrites_have_distinct_ids_and_like_shares():
    tables = [read_table(rewrites.FOLDER / f"{genre}.tsv") for genre in rewrites.GENRES]
    ids = [key for table in tables for key, _ in table]
    assert len(set(ids)) == len(ids) >= 3000
    assert all(re.fullmatch(r"pool-\d{5}|news:\d+", key) for key in ids)


def test_three_hundred_rewrites_are_held_out(corpus):
    assert sum(rewrite.held_out for rewrite in rewrites.rewrites(corpus)) == 300
