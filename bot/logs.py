"""Logs that hold neither the token nor anything that a user wrote."""

import logging
import re
import traceback
from typing import Any

from nlp.errors import ModelUnavailableError

# A bot token, plain or percent-encoded, and the password in an address.
_SECRET = re.compile(r"\d+(:|%3A)[\w-]{16,}|(?<=://)[^/\s]*(?=@)", re.IGNORECASE)
_NEVER_QUOTE_A_USER = (ImportError, OSError, ModelUnavailableError)


def redact(text: str, token: str = "") -> str:
    if token:
        text = text.replace(token.partition(":")[2], "<secret>")
    return _SECRET.sub("<secret>", text)


class PrivateFormatter(logging.Formatter):
    """Gives an exception's type and place but no message that might quote a user."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._token)

    def formatException(self, ei: Any) -> str:
        lines, error, seen = [], ei[1], set()
        while error is not None and error not in seen:
            seen.add(error)
            said = f" ({error})" if isinstance(error, _NEVER_QUOTE_A_USER) else ""
            lines += [f"{type(error).__name__}{said} at:\n"]
            lines += traceback.format_tb(error.__traceback__)
            error = error.__cause__ or error.__context__
        return "".join(lines).rstrip()


def start_logging(level: str, token: str = "") -> None:
    """Log to standard error. Libraries print requests below WARNING, so they are held there."""
    handler = logging.StreamHandler()
    handler.setFormatter(PrivateFormatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    # These two quote the bodies that they cannot parse.
    logging.getLogger("telegram").setLevel(logging.CRITICAL)
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL)
