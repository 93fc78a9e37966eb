"""What sockets and pages do while the database is down or its disk is full."""

import logging
from typing import Any

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import Error
from django.http import HttpRequest, HttpResponse

from vtt.hosting.scopes import Application, Scope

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


class ReadableSessionMiddleware(SessionMiddleware):
    """A visit renews its session. Where that cannot be saved, the table can still be read."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted:
            if request.method != "GET":
                raise
            return response
