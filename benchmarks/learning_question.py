"""Corrections for the learning benchmark: a regional question word, and labels that are wrong."""

from nlp.questions.examples import written_rows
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


def pattern() -> tuple[list[Example], list[Example]]:
    """Ten corrections of one new pattern, and unseen examples of it."""
    return [Example(text, "date") for text in _TAUGHT], [Example(text, "date") for text in _UNSEEN]


def wrong_labels() -> list[Example]:
    """Fifty questions about time, all labelled "person": the same error does the most harm."""
    texts = [row.utterance.text for row in written_rows() if row.type == "date"]
    return [Example(text, "person") for text in texts[:50]]
