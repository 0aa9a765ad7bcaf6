"""How big a document may be."""

from nlp.errors import InputError

MAX_FILE_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 30 * 2**20
MAX_PDF_PAGES = 500


def check_size(size: int, limit: int, state: str = "") -> None:
    if size > limit:
        raise InputError(
            f"The document is over the limit of {limit // 2**20} MB{state}. Send it in parts.",
            "too_big",
        )


def check_unpacked_size(size: int) -> None:
    check_size(size, MAX_UNPACKED_BYTES, " when unpacked")
