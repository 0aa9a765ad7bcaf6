import pytest

from nlp.questions.lexicon import LEXICON, Lexicon
from nlp.questions.parser import parse
from nlp.questions.utterance import Ending, read
from nlp.tasks import TASKS


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon(TASKS["question"].files() / LEXICON)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dimanakah", "di mana kah"),
        ("gabisa", "tidak bisa"),
        ("siapapun", "siapa pun"),
        ("langkah ampun", "langkah ampun"),
        ("apa2, apa-apa, apa²", "apa-apa apa-apa apa-apa"),
        ("dimana2", "di mana-mana"),
        ("Rp 10.000,50", "rp 0"),
        ("Pokémon", "pokemon"),
    ],
)
def test_standard_words(text, words):
    assert read(text).spellings == words.split()


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Sudah? 🙂", Ending.QUESTION_MARK),
        ("Sudah!", Ending.FULL_STOP),
        ("sudah...", Ending.OPEN),
        ("Dr. Wati datang", Ending.OPEN),
        ('Ia bertanya, "Sudah?" lalu pergi.', Ending.FULL_STOP),
        ("Sudah buka https://contoh.id?", Ending.QUESTION_MARK),
    ],
)
def test_endings(text, ending):
    assert read(text).ending is ending


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("Di negara manakah ia dilahirkan", ["mana", "di", "negara", "dilahirkan"]),
        ("Apa nama perusahaan yang membangun jalan itu", ["apa", "", "perusahaan", "membangun"]),
        ("Siapa pun boleh ikut, tapi berapa biayanya", ["berapa", "", "biayanya", "ikut"]),
        ("Siapa pun boleh ikut", ["", "", "", ""]),
    ],
)
def test_the_parser_picks_the_question_phrase(text, chosen, lexicon):
    found = parse(read(text).spellings, lexicon)
    places = found.question_word, found.preposition, found.main_noun, found.main_verb
    assert [found.word(place) for place in places] == chosen


@pytest.mark.parametrize(("noun", "type_index"), [("ahli", 0), ("kawasan", 2)])
def test_wordnet_puts_a_noun_near_its_type(noun, type_index, lexicon):
    assert lexicon.wordnet(noun)[f"near{type_index}"] >= 0.25


def test_cue_words_mark_a_person(lexicon):
    shares = lexicon.cues("pria")
    assert max(shares, key=shares.get) == "cue0"
