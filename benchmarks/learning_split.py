"""Corrections for the splitter: an abbreviation that it does not know, and wrong labels."""

from itertools import product

from nlp.sentences.passages import read_written
from nlp.tasks import Example


def pattern() -> tuple[list[Example], list[Example]]:
    """*Kepsek.*, for a head teacher, stands before a name."""
    taught = product(
        ["Surat itu ditandatangani", "Upacara dipimpin oleh"],
        ["Hartono", "Sri Lestari", "Wayan Sudarma", "Nurul Huda", "Yohanes"],
    )
    unseen = product(
        ["Kami menemui", "Piala diserahkan kepada", "Orang tua murid menelepon", "Hadir pula"],
        ["Darmawan", "Siti Maryam", "Togar Sinaga", "Bambang", "Ratih"],
    )

    def example(opening: str, name: str, after: str) -> Example:
        first = f"{opening} Kepsek. {name} pagi tadi."
        return Example(f"{first} {after}", f"{first}\n{after}")

    return (
        [example(opening, name, "Semua guru hadir.") for opening, name in taught],
        [example(opening, name, "Acaranya singkat.") for opening, name in unseen],
    )


def wrong_labels() -> list[Example]:
    """Passages of several sentences, each labelled as one."""
    texts = [" ".join(passage) for passage in read_written("chat.txt") if len(passage) > 1]
    return [Example(text, text) for text in texts[:50]]
