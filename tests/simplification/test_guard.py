from dataclasses import replace

import pytest

from nlp.simplification.alignment import aligned
from nlp.simplification.guard import Fault, fault
from nlp.simplification.tokens import split_up, tokenise
from nlp.simplification.word_classes import classified


def judge(source, rewrite):
    old, new = classified(tokenise(source)), classified(tokenise(rewrite))
    links = aligned(old, new)
    placed = [
        replace(t, start=-1 if i is None else old[i].start) for t, i in zip(new, links, strict=True)
    ]
    return fault(old, split_up(placed))


@pytest.mark.parametrize(
    ("source", "rewrite", "expected"),
    [
        ("Dendanya Rp5.000 per hari.", "Dendanya Rp500 per hari.", Fault.NUMBER),
        ("Ia membeli dua ekor sapi.", "Ia membeli sapi.", Fault.NUMBER),
        ("Lihat Pasal 5 ayat (2).", "Lihat Pasal 5.", Fault.NUMBER),
        ("Ia membeli sapi.", "Ia membeli 3 sapi.", Fault.NUMBER),
        ("Ia bertemu Dewi di pasar.", "Ia bertemu temannya di pasar.", Fault.NAME),
        ("Ia ke Bank Sinar Mas pagi ini.", "Ia ke Bank. Sinar Mas pagi ini.", Fault.NAME),
        ("Obat ini tidak aman.", "Obat ini aman.", Fault.MARKER),
        ("Obat ini aman.", "Obat ini tidak aman.", Fault.MARKER),
        ("Tamu boleh masuk.", "Tamu harus masuk.", Fault.MARKER),
        ("Tamu tidak wajib masuk.", "Tamu wajib tidak masuk.", Fault.MARKER),
        ("Ia diduga mencuri.", "Ia mencuri.", Fault.MARKER),
        ("Bawa kartu atau paspor.", "Bawa kartu dan paspor.", Fault.MARKER),
        ("Denda paling banyak 5 juta.", "Denda 5 juta.", Fault.MARKER),
        ("Menurut polisi, rem bus itu rusak.", "Polisi: rem bus itu rusak.", Fault.MARKER),
        ('"Kami pulang sore ini," kata ibu.', 'Kami pulang "sore ini," kata ibu.', Fault.QUOTATION),
        (
            "Jika hujan turun, lomba ditunda dan tiket dikembalikan.",
            "Jika hujan turun, lomba ditunda. Tiket dikembalikan.",
            Fault.SCOPE,
        ),
        (
            "Lomba ditunda dan tiket dikembalikan jika hujan turun.",
            "Lomba ditunda. Tiket dikembalikan jika hujan turun.",
            Fault.SCOPE,
        ),
        (
            "Tamu dilarang membawa makanan dan memotret lukisan.",
            "Tamu dilarang membawa makanan. Tamu memotret lukisan.",
            Fault.SCOPE,
        ),
        (
            "Ia membantah menerima uang dan memalsukan surat.",
            "Ia membantah menerima uang. Ia memalsukan surat.",
            Fault.SCOPE,
        ),
        (
            "Menurut saksi, lampu mati dan sopir tertidur.",
            "Menurut saksi, lampu mati. Sopir tertidur.",
            Fault.SCOPE,
        ),
        (
            "Murid yang datang terlambat menyapu halaman.",
            "Murid datang terlambat. Murid menyapu halaman.",
            Fault.RESTRICTION,
        ),
        (
            "Petugas menderek semua mobil yang menutup jalan.",
            "Petugas menderek semua mobil. Mobil itu menutup jalan.",
            Fault.RESTRICTION,
        ),
    ],
)
def test_a_change_of_meaning_is_found(source, rewrite, expected):
    assert judge(source, rewrite) == expected


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("Cuti 12 (dua belas) hari, upah Rp5.000,00.", "Cuti 12 hari, upah Rp5.000."),
        ("Apabila sakit, tamu dapat pulang.", "Jika sakit, tamu bisa pulang."),
        ("Ia tidak datang, tetapi adiknya hadir.", "Ia tidak datang. Namun, adiknya hadir."),
        (
            "Tamu wajib melapor dan membawa kartu.",
            "Tamu wajib melapor. Tamu juga wajib membawa kartu.",
        ),
        (
            "Menurut saksi, lampu mati dan sopir tertidur.",
            "Menurut saksi, lampu mati. Menurutnya, sopir tertidur.",
        ),
        (
            "Ia membentuk sebuah band yang bernama Lima.",
            "Ia membentuk sebuah band. Band itu bernama Lima.",
        ),
    ],
)
def test_a_safe_edit_passes(source, rewrite):
    assert judge(source, rewrite) is None
