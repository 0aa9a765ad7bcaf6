import logging
import sys

import pytest

from bot.logs import PrivateFormatter, redact

TOKEN = "123456:AAE-abcdefghijklmnopqrstuvwxyz_0123"


@pytest.mark.parametrize(
    "line",
    [
        f"POST https://host/bot{TOKEN}/getMe",
        f"GET https://host/file/bot{TOKEN.replace(':', '%3A')}/a.oga",
        "redis://:abcdefghijklmnopqrstuvwxyz@host:6379/0",
    ],
)
def test_secrets_are_redacted(line):
    assert "abcdefgh" not in redact(line)
    assert "host" in redact(line)


def test_a_traceback_keeps_its_places_and_loses_its_messages():
    private = "kata " + "rahasia"
    try:
        try:
            {}[private]
        except KeyError as error:
            raise ValueError(private + TOKEN) from error
    except ValueError:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "%s", (TOKEN,), sys.exc_info())
    line = PrivateFormatter(TOKEN).format(record)
    assert all(word in line for word in ("KeyError", "ValueError", "test_logs.py"))
    assert private not in line
    assert "AAE" not in line
