"""The library's requests on aiohttp. Its own httpx client took most of the bot's CPU time."""

from typing import Any
from urllib.request import getproxies

import aiohttp
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

CONNECTIONS = 32
# Longer than a long poll, which is answered with silence until there is an update.
SILENCE_SECONDS = 40
LONGEST_CALL_SECONDS = 600


class Http(BaseRequest):
    def __init__(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
            timeout=aiohttp.ClientTimeout(
                total=LONGEST_CALL_SECONDS, sock_connect=10, sock_read=SILENCE_SECONDS
            ),
            # Looking for a proxy costs two threads a request, so it is done only if one is set.
            trust_env=any(scheme.startswith("http") for scheme in getproxies()),
        )

    @property
    def read_timeout(self) -> float:
        return SILENCE_SECONDS

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        try:
            async with self._session.request(method, url, data=_form(request_data)) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(f"{type(error).__name__}: {error}") from None
        except ValueError as error:
            # The library would call this a network fault, and it would be retried for ever.
            raise BadRequest(f"The request cannot be encoded ({type(error).__name__})") from None


def _form(request_data: RequestData | None) -> aiohttp.FormData | None:
    if request_data is None:
        return None
    form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
    for field, (name, content, mime_type) in request_data.multipart_data.items():
        form.add_field(field, content, filename=" ".join(name.split()), content_type=mime_type)
    return form
