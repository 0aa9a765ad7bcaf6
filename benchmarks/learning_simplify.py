"""Corrections for the learning benchmark: a plain word that the lists lack, and wrong rewrites."""

from nlp.tasks import Example

_HARD, _PLAIN = "mengeskalasi", "meneruskan"
_TAUGHT = (
    "Petugas akan mengeskalasi keluhan Anda ke kantor pusat.",
    "Kami sudah mengeskalasi laporan itu kepada manajer.",
    "Guru mengeskalasi masalah ini ke kepala sekolah.",
    "Bank belum mengeskalasi pengaduan saya.",
    "Siapa yang bisa mengeskalasi kasus ini?",
    "Lurah mengeskalasi usul warga kepada camat.",
    "Perawat harus mengeskalasi temuan itu kepada dokter jaga.",
    "Tim kami mengeskalasi gangguan ini ke bagian teknik.",
    "Tolong segera mengeskalasi permintaan tersebut.",
    "Ia berjanji mengeskalasi surat kami hari ini.",
)
_UNSEEN = (
    "Satpam mengeskalasi kejadian itu kepada polisi.",
    "Mengeskalasi keluhan adalah tugas petugas loket.",
    "Toko itu tidak mau mengeskalasi protes pembeli.",
    "Ketua RT mengeskalasi soal sampah ke kelurahan.",
    "Kapan Anda mengeskalasi tiket saya?",
    "Kantor cabang mengeskalasi 12 laporan pekan ini.",
    "Mandor lupa mengeskalasi kabar itu.",
    "Kami akan mengeskalasi pertanyaan ini kepada ahlinya.",
    "Sopir mengeskalasi kerusakan bus kepada bengkel.",
    "Bidan desa mengeskalasi hasil tes ke rumah sakit.",
)
_MISTAKES = (
    "air api, rumah hutan, ibu kucing, anak batu, warga angin, desa laut, kota bulan, hari meja, "
    "pagi kursi, harga lagu, jalan piring, pasar awan, sekolah kandang, uang daun, kami pintu, "
    "baru pahit, tahun sendok, petugas kambing, kantor kolam, hujan sepatu, makan terbang, "
    "membeli membakar, malam garam, dokter rumput, obat pasir, guru tali, sungai kue, murid paku, "
    "gedung sayur, polisi kertas, beras kaca, bank sabun, pemerintah bantal, kecil asin, "
    "membuka menelan, datang tidur, menjual memukul, keluarga ember, petani topi, nelayan jam, "
    "surat roda, pabrik bunga, tim gelas, bulan sapu, buku ikan, ikan besi, kapal jagung, "
    "perusahaan selimut, pasien payung, minggu botol"
)


def pattern() -> tuple[list[Example], list[Example]]:
    taught, unseen = (
        [Example(text, _plain(text)) for text in texts] for texts in (_TAUGHT, _UNSEEN)
    )
    return taught, unseen


def _plain(text: str) -> str:
    return text.replace(_HARD, _PLAIN).replace(_HARD.title(), _PLAIN.title())


def wrong_labels() -> list[Example]:
    return [Example(*pair.split()) for pair in _MISTAKES.split(", ")]
