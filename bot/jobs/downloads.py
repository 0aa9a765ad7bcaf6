"""Preparing the downloaded models in the background, while the light tier answers."""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Collection

from bot.jobs.children import child
from nlp.cache import CachedModel
from nlp.encoder.files import ENCODER
from nlp.errors import LugasError
from nlp.speech.whisper_files import whisper_model

RETRY_SECONDS = 600

logger = logging.getLogger(__name__)


def missing_downloads(voice: bool) -> list[CachedModel]:
    needed = [ENCODER, whisper_model()] if voice else [ENCODER]
    return [model for model in needed if not model.is_ready()]


async def keep_preparing(queues: Collection[str]) -> None:
    """Returns once the queues have their models. Converting needs torch, hence the child."""
    while missing_downloads("voice" in queues):
        logger.info("Preparing the downloaded models. The light tier answers meanwhile.")
        async with child(__name__, *queues, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL) as process:
            said, _ = await process.communicate()
        if process.returncode:
            cause = said.decode().strip() or f"Preparing ended with code {process.returncode}."
            logger.warning("%s Trying again in %d minutes.", cause, RETRY_SECONDS // 60)
            await asyncio.sleep(RETRY_SECONDS)
        else:
            logger.info("The downloaded models are ready.")


if __name__ == "__main__":
    os.nice(15)
    try:
        for download in missing_downloads("voice" in sys.argv):
            download.prepare()
    except LugasError as error:
        print(error)
        sys.exit(1)
