"""Errors whose message is written for the person who can act on it."""


class LugasError(Exception):
    """A failure that one line explains; the command line prints it without a traceback."""


class InputError(LugasError, ValueError):
    """The input cannot be used. `reason` is a stable key, for wording in another language."""

    def __init__(self, message: str, reason: str = "invalid") -> None:
        super().__init__(message)
        self.reason = reason


class ModelUnavailableError(LugasError):
    """A model could not be downloaded, converted or read."""


def check_length(text: str, limit: int) -> None:
    """Refuse a text of more than `limit` characters."""
    if len(text) > limit:
        raise InputError(
            f"The text has {len(text):,} characters and the limit is {limit:,}. Send it in parts.",
            "too_long",
        )
