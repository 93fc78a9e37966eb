"""What sockets and pages do while the database is down or its disk is full."""

import logging
from typing import Any

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import Error
from django.http import HttpRequest, HttpResponse

from vtt.hosting.full_disk import DISK_FULL, INSUFFICIENT_STORAGE, is_disk_full
from vtt.hosting.scopes import Application, Scope
from vtt.hosting.views import server_error

logger = logging.getLogger(__name__)


class DeniedWithoutDatabase:
    """A socket whose seat cannot be looked up is turned away, and its page tries again."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        try:
            await self.application(scope, receive, send)
        except Error as error:
            logger.warning("The database failed: %s", error)
            await send({"type": "websocket.close"})


class RefusedWithoutRoom:
    """Django copies a large request to a temporary file before any middleware or error handler can run."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        try:
            await self.application(scope, receive, send)
        except OSError as error:
            if not is_disk_full(error):
                raise
            logger.error("The disk is full: %s", scope["path"])
            headers = [(b"Content-Type", b"text/plain; charset=utf-8")]
            await send({"type": "http.response.start", "status": INSUFFICIENT_STORAGE, "headers": headers})
            await send({"type": "http.response.body", "body": DISK_FULL.encode()})


class ReadableSessionMiddleware(SessionMiddleware):
    """A visit renews its session. Where that cannot be saved, the table can still be read."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            if request.method in ("GET", "HEAD"):
                return response
            if is_disk_full(error):
                return server_error(request)  # Django would blame the request.
            raise
