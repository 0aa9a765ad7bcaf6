"""`lugas serve`: the bot on Telegram."""

from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager

from filelock import FileLock, Timeout

from bot.concurrency import until_stopped
from bot.jobs.choice import open_jobs
from bot.logs import start_logging
from bot.settings import Settings, SettingsError


def add_arguments(parser: ArgumentParser, command: str) -> None:
    parser.epilog = "Settings come from the environment or .env; .env.example lists them."


def run(arguments: Namespace) -> int:
    settings = Settings.load()
    start_logging(settings.log_level, settings.require_token())
    with _sole_use_of_home(settings):
        return until_stopped(_serve(settings))


def _sole_use_of_home(settings: Settings) -> AbstractContextManager[object]:
    """Two bots on one inbox would both answer what waits in it."""
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(settings.home / "serve.lock").acquire(timeout=2)
    except Timeout:
        raise SettingsError(
            f"Another `lugas serve` uses {settings.home}. Stop it, or set another LUGAS_HOME."
        ) from None
    except OSError as error:
        raise SettingsError(
            f"LUGAS_HOME cannot be written ({error}). Set it to a folder of your own."
        ) from None


async def _serve(settings: Settings) -> None:
    async with open_jobs(settings) as jobs:
        # Imported only now, while the workers are starting.
        from bot.telegram.service import serve

        await serve(settings, jobs)
