"""`/health` and `/metrics`, on loopback only."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from tornado.httpserver import HTTPServer
from tornado.web import Application, RequestHandler

Checks = Callable[[], dict[str, bool]]

logger = logging.getLogger(__name__)


def listen(host: str, port: int, *routes: Any, **options: Any) -> HTTPServer:
    """Serve on the running event loop, with no access log. Raises OSError."""
    return Application(list(routes), log_function=lambda _: None).listen(port, host, **options)


@contextmanager
def serving_health(port: int | None, checks: Checks) -> Iterator[None]:
    """A port that is taken costs the bot its health endpoint, not its life."""
    server = None
    try:
        if port:
            routes = [("/health", _Health, {"checks": checks}), ("/metrics", _Metrics)]
            server = listen("127.0.0.1", port, *routes)
    except OSError as error:
        logger.warning("No health endpoint (%s). Set LUGAS_HEALTH_PORT to a free port.", error)
    try:
        yield
    finally:
        if server:
            server.stop()


class _Health(RequestHandler):
    def initialize(self, checks: Checks) -> None:
        self._checks = checks

    def get(self) -> None:
        checks = self._checks()
        self.set_status(HTTPStatus.OK if all(checks.values()) else HTTPStatus.SERVICE_UNAVAILABLE)
        self.write(checks)


class _Metrics(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", CONTENT_TYPE_LATEST)
        self.write(generate_latest())
