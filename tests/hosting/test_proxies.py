from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network

import httpx
import pytest
from asgiref.sync import async_to_sync

from vtt.hosting.origins import SameOriginOnly
from vtt.hosting.proxies import BehindProxies


def scope_passed_on(middleware, peer="127.0.0.1", **headers):
    """What the application behind `middleware` is given for a socket, or None if it is never called."""
    passed = []
    messages = iter([{"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1006}])

    async def application(scope, receive, send):
        passed.append(scope)

    async def receive():
        return next(messages)

    async def send(message):
        assert message["type"] == "websocket.close"

    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "websocket", "client": (peer, 50000), "headers": pairs}
    with ThreadPoolExecutor() as thread:  # Playwright may have an event loop running on this one.
        thread.submit(async_to_sync(middleware(application)), scope, receive, send).result()
    return passed[0] if passed else None


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("10.0.0.2", "203.0.113.9", "203.0.113.9"),
        ("::ffff:10.0.0.2", "203.0.113.9", "203.0.113.9"),
        ("10.0.0.2", "192.0.2.1, 203.0.113.9, 10.0.0.3", "203.0.113.9"),
        ("10.0.0.2", "unknown", "10.0.0.2"),
        ("198.51.100.4", "203.0.113.9", "198.51.100.4"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(settings, peer, forwarded, visitor):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]

    assert scope_passed_on(BehindProxies, peer, x_forwarded_for=forwarded)["client"][0] == visitor


@pytest.mark.parametrize(("peer", "scheme"), [("10.0.0.2", "wss"), ("198.51.100.4", None)])
def test_a_forwarded_scheme_counts_only_from_a_trusted_proxy(settings, peer, scheme):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]

    assert scope_passed_on(BehindProxies, peer, x_forwarded_proto="https").get("scheme") == scheme


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("origin", "opens"),
    [
        ({"origin": "http://laptop:8000"}, True),
        ({"origin": "https://paddock.test"}, True),
        ({"origin": "http://laptop:9000"}, False),
        ({"origin": "https://paddock.test.example"}, False),
        ({"origin": "null"}, False),
        ({}, False),
    ],
)
def test_a_socket_opens_only_for_paddocks_own_pages(settings, origin, opens):
    settings.PUBLIC_URL = "https://paddock.test"

    assert bool(scope_passed_on(SameOriginOnly, host="laptop:8000", **origin)) is opens


def test_a_public_url_is_all_that_a_tunnel_needs(start_server):
    server = start_server("--public-url", "https://paddock.test")
    link = server.output.split()[-1]
    address = link.replace("https://paddock.test", server.url)
    assert link.startswith("https://paddock.test/account/new/")

    assert httpx.get(address, headers={"Host": "elsewhere.example"}, timeout=60).status_code == 400
    assert "Secure" not in httpx.get(address, timeout=60).headers["Set-Cookie"]
    assert "Secure" in httpx.get(address, headers={"X-Forwarded-Proto": "https"}, timeout=60).headers["Set-Cookie"]

    token = httpx.get(address, headers={"Host": "paddock.test"}, timeout=60).cookies["csrftoken"]
    headers = {"Host": "paddock.test", "Origin": "https://paddock.test", "Cookie": f"csrftoken={token}"}
    form = {"csrfmiddlewaretoken": token, "username": "GM", "password": "six oat cakes"}
    created = httpx.post(address, headers=headers, data=form | {"password_again": "six oat cakes"}, timeout=60)

    assert created.status_code == 302
    assert [("Secure" in cookie) for cookie in created.headers.get_list("Set-Cookie")] == [True, True]
