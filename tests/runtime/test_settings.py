import os
import re
from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError, load_env_file

ROOT = Path(__file__).parents[2]


def load(**values):
    return Settings.load({f"LUGAS_{name.upper()}": value for name, value in values.items()})


def test_defaults_are_safe():
    settings = load()
    assert settings.admins == frozenset()
    assert settings.send_limits
    assert (settings.webhook, settings.redis_url) == (None, None)


def test_values_are_read_as_people_type_them():
    settings = load(admins=" 12, 34 56,", allowed="-100123", send_limits="OFF", api_url="http://a/")
    assert settings.admins == {12, 34, 56}
    assert settings.allowed == {-100123}
    assert not settings.send_limits
    assert settings.api_url == "http://a"


def test_a_webhook_always_has_a_secret():
    secrets = {load(webhook_url="https://a.example/b").webhook.secret for _ in range(2)}
    assert len(secrets) == 2
    assert all(len(secret) >= 32 for secret in secrets)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("token", "half-a-secret"),
        ("admins", "@wati"),
        ("admins", "-5"),
        ("allowed", "1,,x"),
        ("api_url", "localhost:8081"),
        ("api_url", "http://host:port"),
        ("redis_url", "http://user:hunter2@host"),
        ("send_limits", "maybe"),
        ("text_workers", "00"),
        ("health_port", "70000"),
        ("log_level", "loud"),
    ],
)
def test_a_wrong_setting_gets_one_line_that_names_it_and_not_its_value(name, value):
    with pytest.raises(SettingsError) as raised:
        load(**{name: value})
    message = str(raised.value)
    assert f"LUGAS_{name.upper()}" in message
    assert "Set it to" in message
    assert "\n" not in message
    assert value not in message


def test_secrets_stay_out_of_the_repr():
    shown = repr(load(token="1:sesame", redis_url="redis://:sesame@host"))
    assert "sesame" not in shown


def test_env_file_as_notepad_saves_it_fills_only_the_gaps(tmp_path, monkeypatch):
    (tmp_path / ".env").write_bytes(b'\xef\xbb\xbfLUGAS_WHISPER="a/b"\r\nLUGAS_ADMINS=1\r\n')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"LUGAS_ADMINS": "2"})
    load_env_file()
    assert os.environ == {"LUGAS_WHISPER": "a/b", "LUGAS_ADMINS": "2"}


def test_every_example_value_is_valid_and_documented():
    example = (ROOT / ".env.example").read_text()
    values = dict(re.findall(r"^#?(LUGAS_\w+)=(.*)$", example, re.MULTILINE))
    assert Settings.load(values).webhook.port == 8080
    manual = (ROOT / "docs/operating.md").read_text()
    assert [name for name in values if name not in manual] == []


def test_the_image_pins_the_projects_torch():
    pin = re.search(r"torch==[\d.]+", (ROOT / "pyproject.toml").read_text())[0]
    assert f"{pin} " in (ROOT / "deploy/Dockerfile").read_text()
