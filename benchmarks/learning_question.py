"""Corrections for the learning benchmark: a regional question word, and labels that are wrong."""

from nlp.tasks import Example

# "Iraha" is Sundanese for "when".
_TAUGHT = (
    "iraha kamu pulang ke bandung",
    "paket saya datang iraha",
    "iraha ujiannya dimulai?",
    "acaranya iraha kang",
    "iraha gaji bulan ini turun",
    "teteh nikah iraha?",
    "iraha toko ini buka lagi",
    "kita berangkat iraha nih",
    "Iraha jalan itu diperbaiki?",
    "min iraha saldo saya kembali",
)
_UNSEEN = (
    "iraha adikmu wisuda",
    "iraha listriknya nyala",
    "panen padinya iraha",
    "Iraha rapat warga diadakan?",
    "bapak ke sawah iraha",
    "iraha kita main bola lagi",
    "motornya selesai diservis iraha?",
    "iraha hujan berhenti",
    "kak iraha barangnya dikirim",
    "libur sekolah iraha ya",
    "IRAHA FILMNYA TAYANG",
    "iraha terakhir kamu ke dokter",
    "pengumuman lomba teh iraha",
    "iraha bantuan itu cair",
    "mau main ke garut iraha",
    "iraha kereta berikutnya lewat?",
    "cicilannya lunas iraha",
    "iraha ibu sampai di rumah",
    "pendaftarannya ditutup iraha kang",
    "iraha jembatan baru diresmikan",
)
_FRAMES = (
    "kenapa saya tidak bisa memakai {}",
    "ini kenapa {} bermasalah",
    "min kok {} belum aktif ya",
    "{} saya hilang, kenapa ya",
    "tapi kenapa tidak ada {}",
)
_THINGS = ("kartu", "akun", "kupon", "token", "modem", "tiket", "nomor", "saldo", "poin", "resi")


def pattern() -> tuple[list[Example], list[Example]]:
    """Ten corrections of one new pattern, and unseen examples of it."""
    return [Example(text, "date") for text in _TAUGHT], [Example(text, "date") for text in _UNSEEN]


def wrong_labels() -> list[Example]:
    """Fifty questions labelled as statements. They share phrases, so the error would spread."""
    return [Example(frame.format(thing), "statement") for frame in _FRAMES for thing in _THINGS]
