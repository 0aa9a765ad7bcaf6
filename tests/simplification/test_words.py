import pytest

import nlp


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Apabila hujan, kami kerap terlambat.", "Jika hujan, kami sering terlambat."),
        ("Regulasi-regulasi itu direvisi.", "Aturan-aturan itu diubah."),
        ("Apa kendalanya?", "Apa hambatannya?"),
        ("APABILA HUJAN, RAPAT DITUNDA.", "JIKA HUJAN, RAPAT DITUNDA."),
        ("apabila hujan rapat ditunda", "jika hujan rapat ditunda"),
        ("- Apabila hujan, pulang.", "- Jika hujan, pulang."),
        ("(2) Apabila Menteri setuju, izin terbit.", "(2) Jika Menteri setuju, izin terbit."),
        ("Ia mengonsumsi obat.", "Ia minum obat."),
        ("Ia mengonsumsi daging.", "Ia makan daging."),
        ("Polisi melakukan penangkapan terhadap Budi.", "Polisi menangkap Budi."),
        (
            "Dinas melakukan pembinaan dan pengawasan terhadap pasar.",
            "Dinas membina dan mengawasi pasar.",
        ),
        ("Harga mengalami kenaikan.", "Harga naik."),
        ("Cuti 14 (empat belas) hari.", "Cuti 14 hari."),
        ("Denda Rp1.500.000,00 (satu juta lima ratus ribu rupiah).", "Denda Rp1.500.000."),
        ("Bunga 2,5% (dua koma lima persen).", "Bunga 2,5%."),
        ("Hadir 1/2 (satu per dua) anggota.", "Hadir 1/2 anggota."),
        ("Izin sebagaimana dimaksud pada ayat (1) dicabut.", "Izin pada ayat (1) dicabut."),
        ("Ikuti peraturan perundang- undangan.", "Ikuti aturan hukum."),
    ],
)
def test_hard_words_become_plain(text, expected):
    assert nlp.simplify(text, "words").text == expected


@pytest.mark.parametrize(
    "text",
    [
        "Dia telah pergi dan dapat kembali besok.",
        "Ibu memiliki dua kucing.",
        "gw udh verifikasi tp blm bs masuk jg nih",
        "Kami menginap di Hotel Solusi Prima.",
        'Ia menyanyikan lagu "apabila kau pergi".',
        "Harga mengalami kenaikan yang tajam.",
        "Mereka melakukan pemantauan dan monitoring.",
        "Cuti 14 (tiga belas) hari.",
        "Rapat mulai pukul 10,00.",
        "Kata sengketa berasal dari mana?",
        "The regulation was implemented in 2020.",
        "",
        " \n ",
        "😀 !!!",
    ],
)
@pytest.mark.parametrize("engine", ["tagger", "words"])
def test_plain_casual_and_named_words_are_left_alone(text, engine):
    result = nlp.simplify(text, engine)
    assert (result.text, result.edits, result.held_back) == (text, (), False)


def test_a_term_with_no_plain_equal_is_kept_and_explained_once():
    result = nlp.simplify("Obligasinya jatuh tempo besok. Obligasi itu laku.", "light")
    assert result.text == "Obligasinya jatuh tempo besok. Obligasi itu laku."
    assert [term.word for term in result.glossary] == ["obligasi", "jatuh tempo"]


def test_a_term_with_two_senses_is_explained_only_in_its_own():
    assert nlp.simplify("Jaksa mengajukan banding.", "light").glossary
    assert not nlp.simplify("Skornya dua banding satu.", "light").glossary


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pelanggar dikenai denda.", True),
        ("Minum obat ini dua kali.", True),
        ("Kami wajib datang ke pesta.", False),
    ],
)
def test_legal_and_medical_texts_are_flagged(text, expected):
    assert nlp.simplify(text, "light").sensitive is expected
