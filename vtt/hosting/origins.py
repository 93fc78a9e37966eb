from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings

from vtt.hosting.scopes import Application, Scope, header


class SameOriginOnly:
    """Refuses sockets opened by another site's page: they carry a player's cookies, and CSRF checks miss them."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        origin, host = header(scope, b"origin"), header(scope, b"host")
        ours = origin and origin in (settings.PUBLIC_URL, f"http://{host}", f"https://{host}")
        application: Application = self.application if ours else WebsocketDenier()
        await application(scope, receive, send)
