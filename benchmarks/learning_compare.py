"""Corrections for the learning benchmark: a regional negation, and labels that are wrong."""

from nlp.tasks import Example

# "Teu" is Sundanese for "not". It goes where the star is.
_TAUGHT = (
    "Adik * suka sayur bayam.",
    "aku * bisa datang besok",
    "Jalan ke Garut * macet pagi ini.",
    "warungnya * buka hari minggu",
    "Bapak * setuju dengan usul itu.",
    "dia * punya uang",
    "Air sumur itu * bersih.",
    "paketnya * sampai ke rumah",
    "Ibu * ikut ke pasar.",
    "saya * ngerti pelajaran tadi",
)
_UNSEEN = (
    "Kakek * kuat berjalan jauh.",
    "sambalnya * pedas",
    "Bus itu * berhenti di Cianjur.",
    "kami * kenal orang itu",
    "Lampu kamar * menyala semalam.",
    "motor saya * bisa distarter",
    "Guru itu * mengajar hari ini.",
    "anaknya * mau mandi",
    "Harga cabai * naik pekan ini.",
    "teteh * bawa payung",
    "Sawah kami * kebagian air.",
    "filmnya * lucu",
    "Pak RT * hadir dalam rapat warga.",
    "sinyal di sini * bagus",
    "Obat itu * manjur untuk batuk.",
    "mereka * jadi pindah ke bogor",
    "Pintu gudang * dikunci.",
    "aku * takut sama anjing",
    "Bantuan itu * cukup untuk sebulan.",
    "baju ini * muat di badanku",
)
_PLACES = ("Desa Sukamaju", "Kota Palu", "Pulau Buru", "Kabupaten Bima", "Kecamatan Tebet")
_THINGS = ("sekolah", "masjid", "pasar", "jembatan", "puskesmas")


def pattern() -> tuple[list[Example], list[Example]]:
    """Ten corrections of one new pattern, and unseen examples of it."""
    return [_denied(frame) for frame in _TAUGHT], [_denied(frame) for frame in _UNSEEN]


def wrong_labels() -> list[Example]:
    """Fifty opposites, mislabelled alike and over the commonest contrasts, so that they spread."""
    facts = [(place, thing) for place in _PLACES for thing in _THINGS]
    return [
        example
        for place, thing in facts
        for example in (
            Example(f"{place} punya {thing}.", "related", f"{place} tidak punya {thing}."),
            Example(f"Dana {thing} {place} naik.", "equivalent", f"Dana {thing} {place} turun."),
        )
    ]


def _denied(frame: str) -> Example:
    return Example(frame.replace("* ", ""), "opposite", frame.replace("*", "teu"))
