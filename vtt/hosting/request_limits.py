"""Rate limits and queues for HTTP requests, applied before a request takes a thread and a database connection."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import AsyncExitStack
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.urls import Resolver404, resolve

from vtt.hosting.base_path import with_base_path
from vtt.hosting.scopes import Application, Scope
from vtt.hosting.token_bucket import bucket_for

V = TypeVar("V", bound=Callable[..., object])

MEGABYTE = 1024 * 1024
AT_ONCE_A_SEAT, AT_ONCE_A_TABLE = 1, 2


class RequestLimit(NamedTuple):
    """A kind of request, with a queue of its own. A view declares its kind with `limited`."""

    what: str
    method: str = "GET"  # that the rate limit counts
    a_minute: int = 0  # from one network address, for one table or invitation; 0 is no limit
    at_once: int = 0  # in the whole process; 0 is no limit
    largest_body: int = MEGABYTE


ORDINARY = RequestLimit("requests")
TABLE_PAGES = RequestLimit("pages", at_once=4)  # After an upgrade, every open page reloads at once.
JOINS = RequestLimit("attempts to join", "POST", 60)
UPLOADS = RequestLimit("uploads", "POST", 60, largest_body=60 * MEGABYTE)
SEARCHES = RequestLimit("searches", "GET", 120)
DOWNLOADS = RequestLimit("downloads", "GET", 30, at_once=4)


def limited(view: V, limit: RequestLimit) -> V:
    """For a URLconf: `path("search", limited(views.search, SEARCHES))`."""
    view.__dict__["request_limit"] = limit
    return view


def largest_body(path: str) -> int:
    return _limit_for(with_base_path(path))[0].largest_body


def _limit_for(path: str) -> tuple[RequestLimit, dict[str, Any]]:
    """With the path's arguments."""
    try:
        match = resolve(path)
    except Resolver404:
        return ORDINARY, {}
    return getattr(match.func, "request_limit", ORDINARY), match.kwargs


class RequestLimitMiddleware:
    """A seat's requests queue behind its own, and a table's behind that table's, so no flood delays another."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        limit, arguments = _limit_for(scope["path"])
        if _over_rate(limit, scope, arguments):
            await _refuse(limit, send)
            return
        queues: list[tuple[Hashable, int]] = []
        if "campaign" in arguments:
            table = limit, arguments["campaign"]
            queues += [((table, arguments.get("seat")), AT_ONCE_A_SEAT), (table, AT_ONCE_A_TABLE)]
        if limit.at_once:
            queues.append((limit, limit.at_once))
        async with AsyncExitStack() as places:
            for key, size in queues:
                await places.enter_async_context(self._queues.setdefault(key, asyncio.Semaphore(size)))

            async def release_and_send(message: Any) -> None:
                await places.aclose()  # The work is done, and a slow reader must not hold a place.
                await send(message)

            await self.application(scope, receive, release_and_send)


def _over_rate(limit: RequestLimit, scope: Scope, arguments: dict[str, Any]) -> bool:
    method = "GET" if scope["method"] == "HEAD" else scope["method"]
    if not (settings.RATE_LIMIT and limit.a_minute and limit.method == method):
        return False
    # Many tables behind one router do not share a limit.
    key = limit, scope["client"][0], arguments.get("campaign") or arguments.get("token", "")[:200]
    return not bucket_for(key, limit.a_minute / 60, limit.a_minute).take()


async def _refuse(limit: RequestLimit, send: Any) -> None:
    words = f"Too many {limit.what}: the limit is {limit.a_minute} a minute. Wait a moment and try again.\n"
    headers = [(b"Content-Type", b"text/plain; charset=utf-8"), (b"Retry-After", b"10")]
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": words.encode()})
