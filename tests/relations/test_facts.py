import pytest

import nlp
from nlp.relations.facts import differences
from nlp.relations.names import NAMES, Names
from nlp.relations.wording import read_pair
from nlp.tasks import TASKS

CHANGED = [
    ("Dendanya Rp 5 juta.", "Dendanya Rp 5 miliar."),
    ("Minum 2 tablet sehari.", "Minum tiga tablet sehari."),
    ("Dosisnya 5 mg.", "Dosisnya 5 gram."),
    ("Ratusan warga mengungsi.", "Ribuan warga mengungsi."),
    ("Ia punya 3 putra dan 2 putri.", "Dia memiliki dua putra dan tiga putri."),
    ("Rapat diadakan hari Senin.", "Rapat digelar hari Selasa."),
    ("Budi pindah ke Bandung.", "Budi pindah ke Surabaya."),
    ("besok aku ke jakarta", "besok aku ke semarang"),
    ("Ia lahir di Jawa Barat.", "Ia lahir di Jawa Timur."),
    ("Wartini menjual rumahnya.", "Sukarmi menjual rumahnya."),
    ("Ia pindah dari Solo ke Bali.", "Dia berpindah dari Bali menuju Solo."),
    ("Polisi mengejar pencuri.", "Polisi dikejar pencuri."),
    ("Rina meminjam uang Dodi.", "Dodi meminjam uang Rina."),
    ("Air ini layak diminum.", "air ini gak layak diminum"),
    ("Soal itu tidak mudah.", "Soal itu gampang."),
    ("Gajinya belum dibayar.", "Gajinya tidak dibayar."),
    ("Ia tidak makan, tetapi minum.", "Ia makan, tetapi tidak minum."),
    ("Tarif tol dinaikkan.", "Tarif tol diturunkan."),
    ("Peserta wajib membawa KTP.", "Peserta boleh membawa KTP."),
    ("Pasien sebaiknya berpuasa.", "Pasien harus berpuasa."),
    ("Ia diduga mencuri.", "Ia mencuri."),
    ("Obat ini dapat menyebabkan kantuk.", "Obat ini menyebabkan kantuk."),
    ("Siswa dilarang merokok.", "Siswa tidak merokok."),
    ("Siswa tidak boleh datang.", "Siswa boleh tidak datang."),
    ("Siswa tidak wajib datang.", "Siswa dilarang datang."),
    ("Hukumannya paling lama 5 tahun.", "Hukumannya paling singkat 5 tahun."),
    ("Hukumannya paling lama 5 tahun.", "Hukumannya 5 tahun."),
    ("Usianya minimal 17 tahun.", "Usianya lebih dari 17 tahun."),
    ("Ia sudah membayar.", "Ia akan membayar."),
    ("Saya lapar.", "Kamu lapar."),
    ("Semua warga dibantu.", "Sebagian warga dibantu."),
    ("Jika hujan, acara batal.", "Karena hujan, acara batal."),
    ("Hanya warga miskin dibantu.", "Warga miskin dibantu."),
    ("Bawa KTP dan SIM.", "Bawa KTP atau SIM."),
]
KEPT = [
    ("Dendanya Rp2.000.000,00 (dua juta rupiah).", "Dendanya 2 juta."),
    ("Peserta wajib membawa KTP.", "Peserta harus bawa KTP."),
    ("Siswa dilarang merokok.", "Siswa tidak boleh merokok."),
    ("Bayar selambat-lambatnya 30 hari.", "Bayar paling lambat tiga puluh hari."),
    ("Soal itu tidak sulit.", "Soal itu mudah."),
    ("Polisi belum mengetahui motifnya.", "Motifnya belum diketahui polisi."),
    ("Konser itu batal.", "Konser itu tidak jadi."),
    ("Polisi mengejar pencuri.", "Pencuri dikejar oleh polisi."),
    ("Rina dan Dodi datang.", "Dodi dan Rina datang."),
    ("Rina lebih tinggi dari Dodi.", "Dodi lebih pendek dari Rina."),
    ("Mahkamah Agung menolak kasasi.", "MA menolak kasasi."),
    ("Saya tidak bisa datang.", "sy gak bisa dateng"),
]


@pytest.fixture(scope="module")
def names():
    return Names(TASKS["compare"].files() / NAMES)


@pytest.mark.parametrize(("a", "b"), CHANGED)
def test_a_changed_fact_is_never_equivalent(names, a, b):
    assert not differences(*read_pair(a, b), names).allow_equivalent
    assert not differences(*read_pair(b, a), names).allow_equivalent
    for engine in TASKS["compare"].engines:
        assert nlp.compare(a, b, engine).relation != "equivalent"


@pytest.mark.parametrize(("a", "b"), KEPT)
def test_the_same_facts_in_other_words_may_be_equivalent(names, a, b):
    assert differences(*read_pair(a, b), names).allow_equivalent
    assert differences(*read_pair(b, a), names).allow_equivalent
