"""`/health` and `/metrics`, on loopback only."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from http import HTTPStatus

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

logger = logging.getLogger(__name__)


@asynccontextmanager
async def listening(host: str, port: int, *routes: web.RouteDef) -> AsyncIterator[None]:
    """Serve bodies of up to 1 MB, with no access log. Raises OSError if the port cannot be had."""
    application = web.Application()
    application.add_routes(routes)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()


@asynccontextmanager
async def serving_health(
    port: int | None, checks: Callable[[], dict[str, bool]]
) -> AsyncIterator[None]:
    """A port that is taken costs the bot its health endpoint, not its life."""

    async def health(_: web.Request) -> web.Response:
        found = checks()
        status = HTTPStatus.OK if all(found.values()) else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response(found, status=status)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async with AsyncExitStack() as serving:
        try:
            if port:
                routes = web.get("/health", health), web.get("/metrics", metrics)
                await serving.enter_async_context(listening("127.0.0.1", port, *routes))
        except OSError as error:
            logger.warning("No health endpoint (%s). Set LUGAS_HEALTH_PORT to a free port.", error)
        yield
