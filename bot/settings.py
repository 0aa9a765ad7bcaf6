"""Settings, from the environment or a `.env` file in the working folder."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from nlp.errors import LugasError

TELEGRAM_API_URL = "https://api.telegram.org"
_HIGHEST_PORT = 65535


class SettingsError(LugasError):
    """A setting is missing or wrong. The message never repeats a secret value."""


def load_env_file() -> None:
    """Add `.env` to the environment, where `nlp` and child processes see it too."""
    if not Path(".env").is_file():
        return
    from dotenv import load_dotenv

    try:
        load_dotenv(".env", encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SettingsError(
            f".env cannot be read ({type(error).__name__}). Save it as UTF-8, readable by you."
        ) from error


def home_folder(environment: Mapping[str, str] = os.environ) -> Path:
    """Where the database and the retrained models live. It may not exist yet."""
    from platformdirs import user_data_path

    home = Path(environment.get("LUGAS_HOME", "").strip() or user_data_path("lugas")).expanduser()
    if home.exists() and not home.is_dir():
        raise SettingsError(f"LUGAS_HOME is the file {home}. Set it to a folder.")
    return home.absolute()


@dataclass(frozen=True, slots=True)
class Webhook:
    """Telegram posts to `url`, and a TLS proxy passes that on to `host` and `port`."""

    url: str
    host: str
    port: int
    secret: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Settings:
    """Everything that `.env.example` lists, checked."""

    home: Path
    token: str = field(repr=False)
    admins: frozenset[int]
    allowed: frozenset[int]
    api_url: str
    webhook: Webhook | None
    redis_url: str | None = field(repr=False)
    send_limits: bool
    messages_per_minute: int
    files_per_hour: int
    text_workers: int
    voice_workers: int
    health_port: int | None
    log_level: str

    @classmethod
    def load(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        """Raises SettingsError, which says how to mend the first wrong setting."""
        read = _Reader(environment)
        has_health = read.text("HEALTH_PORT").lower() != "off"
        return cls(
            home=home_folder(environment),
            token=read.matching(
                "TOKEN", r"\d+:[\w-]+", "the whole token from @BotFather, such as 123456:ABC-def"
            ),
            admins=read.ids("ADMINS", r"\d+", "numeric user ids, such as 1234,5678 (not @names)"),
            allowed=read.ids("ALLOWED", r"-?\d+", "numeric user or group ids, such as 1234,-5678"),
            api_url=read.url("API_URL", "http", "https").rstrip("/") or TELEGRAM_API_URL,
            webhook=read.webhook(),
            redis_url=read.url("REDIS_URL", "redis", "rediss") or None,
            send_limits=read.choice("SEND_LIMITS", "on", "off") == "on",
            messages_per_minute=read.number("MESSAGES_PER_MINUTE", 30),
            files_per_hour=read.number("FILES_PER_HOUR", 60),
            text_workers=read.number("TEXT_WORKERS", 1, most=64),
            voice_workers=read.number("VOICE_WORKERS", 1, most=64),
            health_port=read.number("HEALTH_PORT", 9477, _HIGHEST_PORT) if has_health else None,
            log_level=read.choice("LOG_LEVEL", "info", "debug", "warning", "error").upper(),
        )

    def require_token(self) -> str:
        if not self.token:
            raise SettingsError(
                "LUGAS_TOKEN is not set. Send /newbot to @BotFather in Telegram, then put "
                "LUGAS_TOKEN=<the token> in .env."
            )
        return self.token

    def require_redis_url(self) -> str:
        if not self.redis_url:
            raise SettingsError(
                "LUGAS_REDIS_URL is not set. Set it to the Redis server that the bot uses, such "
                "as redis://localhost:6379/0."
            )
        return self.redis_url


@dataclass(frozen=True, slots=True)
class _Reader:
    environment: Mapping[str, str]

    def text(self, name: str) -> str:
        return self.environment.get(f"LUGAS_{name}", "").strip()

    def matching(self, name: str, pattern: str, wanted: str) -> str:
        value = self.text(name)
        if value and not re.fullmatch(pattern, value, re.ASCII | re.IGNORECASE):
            raise _wrong(name, wanted)
        return value

    def choice(self, name: str, default: str, *others: str) -> str:
        choices = (default, *others)
        return self.matching(name, "|".join(choices), " or ".join(choices)).lower() or default

    def number(self, name: str, default: int, most: int = 1_000_000) -> int:
        wanted = f"a whole number from 1 to {most}"
        value = int(self.matching(name, r"\d{1,9}", wanted) or default)
        if not 1 <= value <= most:
            raise _wrong(name, wanted)
        return value

    def ids(self, name: str, one_id: str, wanted: str) -> frozenset[int]:
        listed = self.matching(name, rf"{one_id}([\s,;]+{one_id})*[\s,;]*", wanted)
        return frozenset(map(int, re.findall(one_id, listed)))

    def url(self, name: str, *schemes: str) -> str:
        value = self.text(name)
        try:
            parts = urlsplit(value)
            valid = parts.scheme in schemes and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if value and not valid:
            raise _wrong(name, f"an address that starts with {':// or '.join(schemes)}://")
        return value

    def webhook(self) -> Webhook | None:
        url = self.url("WEBHOOK_URL", "https", "http")
        if not url:
            return None
        secret = self.matching("WEBHOOK_SECRET", r"[\w-]{1,256}", "1 to 256 of A-Z a-z 0-9 _ -")
        return Webhook(
            url,
            host=self.text("WEBHOOK_HOST") or "127.0.0.1",
            port=self.number("WEBHOOK_PORT", 8080, _HIGHEST_PORT),
            secret=secret or os.urandom(32).hex(),
        )


def _wrong(name: str, wanted: str) -> SettingsError:
    return SettingsError(f"LUGAS_{name} is not valid. Set it to {wanted}.")
