import pytest

from nlp.relations.bounds import with_bound_settled
from nlp.relations.wording import marks, read_pair
from nlp.words.opposites import opposed
from nlp.words.roots import roots


def marked(a, b):
    spans = zip((a, b), marks(*read_pair(a, b)), strict=True)
    return [[text[start:end] for start, end in found] for text, found in spans]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("2 juta", "2.000.000"),
        ("dua juta lima ratus ribu", "2,5 juta"),
        ("Rp5.000,00", "lima ribu rupiah"),
        ("50rb", "50.000"),
        ("seratus dua belas", "112"),
        ("sembilan", "9"),
        ("setengah jam", "30 menit"),
        ("setahun", "12 bulan"),
        ("1,5 kg", "1.500 gram"),
        ("separuh", "50%"),
        ("tiga perempat", "75 persen"),
        ("pukul 19.00", "jam tujuh malam"),
        ("jam 11 siang", "pukul 11:00"),
        ("ketiga", "3"),
        ("satu setengah jam", "90 menit"),
        ("jam 2 siang", "14.00"),
        ("2 lusin", "24"),
    ],
)
def test_one_amount_written_two_ways_is_no_difference(a, b):
    assert marked(a, b) == [[], []]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("2 juta", "2 miliar"),
        ("1.500", "1,5"),
        ("5 kg", "5 gram"),
        ("3 hari", "3 bulan"),
        ("Rp 100", "$ 100"),
        ("-5", "5"),
        ("dua belas", "dua puluh"),
        ("jam 7 malam", "jam 7"),
        ("08123", "8123"),
        ("12/3/2020", "13/3/2020"),
    ],
)
def test_different_amounts_are_marked_whole(a, b):
    assert marked(a, b) == [[a], [b]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("menulis", "ditulis"),
        ("menyapu", "sapunya"),
        ("mengirimkan", "kiriman"),
        ("ngirim", "kirim"),
    ],
)
def test_forms_of_one_word_share_a_root(one, other):
    assert roots(one) & roots(other)


def test_opposites_are_known_in_any_form():
    assert opposed(["dinaikkan", "harga"], ["menurun"]) == {"dinaikkan"}
    assert not opposed(["naik"], ["meningkat"])


def test_marks_point_into_the_text_as_typed():
    assert marked("  😀 Aku  gak su\u200bka KOPI", "aku tidak suka teh") == [["KOPI"], ["teh"]]
    assert marked("anak2 main bola", "anak-anak main layangan") == [["bola"], ["layangan"]]


@pytest.mark.parametrize(
    ("hypothesis", "settled"),
    [
        ("Ada lebih dari seribu rumah.", "Ada 1.240 rumah."),
        ("Ada kurang dari 900 rumah.", "Ada 900 rumah."),
        ("Ada tidak lebih dari 20 sekolah.", "Ada 12 sekolah."),
        ("Ada belasan sekolah.", "Ada 12 sekolah."),
        ("Desa berdiri sebelum tahun 2000.", "Desa berdiri 1987."),
        ("Desa berdiri setelah 1990.", "Desa berdiri 1990."),
        ("Jalannya lebih dari 500 meter.", "Jalannya 2 km."),
        ("Ada lebih dari 5 ton padi.", None),
        ("Ada 12 sekolah.", None),
    ],
)
def test_a_bound_becomes_the_premises_number_only_if_that_meets_it(hypothesis, settled):
    premise = "Desa yang berdiri pada 1987 itu punya 1.240 rumah, 12 sekolah dan jalan 2 km."
    assert with_bound_settled(*read_pair(premise, hypothesis)) == settled
