"""One request to a webhook, and what its answer means."""

import math
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

ORIGIN = "https://discord.com"
USER_AGENT = f"DiscordBot (paddock, {version('paddock')})"  # The form that Discord requires.
TIMEOUT_SECONDS = 10
USUAL_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 60, 24 * 3600

THREAD_GONE = "Discord cannot find the thread."
THREAD_CLOSED = "The thread is locked or archived."
# Discord's error codes for what no later message would get past either.
DEAD_ENDS = {
    10003: THREAD_GONE,
    50083: THREAD_CLOSED,
    160005: THREAD_CLOSED,
    220001: "That channel is a forum, so the relay needs one of its threads.",
}


class Answer(NamedTuple):
    outcome: Literal["sent", "limited", "failed", "refused", "stopped"]
    why: str = ""
    wait: float = 0


def _proxy() -> str | None:
    """Read by the standard library, because httpx fails on settings that do not concern it, such as NO_PROXY=[::1]."""
    origin, proxies = urlsplit(ORIGIN), getproxies()
    proxy = proxies.get(origin.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(origin.netloc):
        return None
    return proxy.replace("socks://", "socks5://", 1) if "://" in proxy else f"http://{proxy}"


def post(webhook: str, thread: str, body: Mapping[str, object]) -> Answer:
    # An error's text may hold the webhook's address or the proxy's password, so it goes no further.
    try:
        transport = httpx.HTTPTransport(proxy=_proxy())
    except (ValueError, httpx.InvalidURL):
        return Answer("failed", "This server’s proxy setting is not an HTTP or SOCKS5 address.")
    try:
        with httpx.Client(transport=transport, headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT_SECONDS) as client:
            response = client.post(
                f"{ORIGIN}/api/v10/webhooks/{webhook}",
                params={"wait": "true"} | ({"thread_id": thread} if thread else {}),
                json={**body, "username": "Paddock", "allowed_mentions": {"parse": []}},
            )
    except (httpx.HTTPError, SOCKSError):
        return Answer("failed", "Discord cannot be reached from this server.")
    return _read(response)


def _read(response: httpx.Response) -> Answer:
    status, headers = response.status_code, response.headers
    if response.is_success:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Answer("sent", wait=_seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0)
    details = _details(response)
    if status == 429:
        wait = _seconds(details.get("retry_after", headers.get("Retry-After")))
        return Answer("limited", "Discord has asked for a pause.", wait)
    if details.get("code") in DEAD_ENDS:
        return Answer("stopped", DEAD_ENDS[details["code"]])
    if status in (401, 404):
        return Answer("stopped", "Discord does not know this webhook: it was deleted, or the address is incomplete.")
    if status == 403 and details:  # Without Discord's own JSON, it is a proxy on the way that refuses.
        return Answer("stopped", "Discord does not let this webhook post there.")
    if status in (400, 413):
        return Answer("refused")
    return Answer("failed", f"Discord answered with error {status}.")


def _details(response: httpx.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(details := response.json(), dict):
            return details
    return {}


def _seconds(value: Any) -> float:
    with suppress(TypeError, ValueError):
        if math.isfinite(seconds := float(value)):
            return min(seconds, LONGEST_WAIT_SECONDS)
    return USUAL_WAIT_SECONDS
