from ipaddress import ip_address
from typing import Any

from django.conf import settings

from vtt.hosting.scopes import Application, Scope, header


class BehindProxies:
    """Finds a visitor's own address and scheme. daphne's --proxy-headers would believe any peer."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        # The public name is only ever reached by HTTPS, even through a proxy that does not say so.
        secure = f"https://{header(scope, b'host')}" == settings.PUBLIC_URL
        peer, port = scope.get("client") or ("", 0)
        if is_trusted(peer):
            secure = secure or header(scope, b"x-forwarded-proto").split(",")[0].strip() == "https"
            scope = scope | {"client": (visitor(peer, header(scope, b"x-forwarded-for")), port)}
        if secure:
            scope = scope | {"scheme": "https" if scope["type"] == "http" else "wss"}
        await self.application(scope, receive, send)


def visitor(peer: str, forwarded_for: str) -> str:
    """Each proxy appends the address it saw, so all that precedes the last untrusted one may be invented."""
    for hop in reversed(forwarded_for.split(",")):
        if not is_trusted(peer):
            break
        try:
            peer = str(ip_address(hop.strip()))
        except ValueError:
            break
    return peer


def is_trusted(peer: str) -> bool:
    if not peer:
        return False
    address = ip_address(peer)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.TRUSTED_PROXIES)
