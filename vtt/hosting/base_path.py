"""Hosting under a path, such as /table. The URLconf is mounted there, so links, routes and limits all agree."""

from typing import Any

from django.conf import settings

from vtt.hosting.scopes import Application, Scope


def with_base_path(path: str) -> str:
    """A proxy may or may not take the base path off, and a health check asks without it."""
    return path if f"{path}/".startswith(f"{settings.BASE_PATH}/") else f"{settings.BASE_PATH}{path}"


class UnderBasePath:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        await self.application(scope | {"path": with_base_path(scope["path"])}, receive, send)
