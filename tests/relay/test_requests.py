"""How a request leaves the server. Every proxy here is on loopback."""

import os
import re
import socket
from socketserver import BaseRequestHandler, TCPServer
from threading import Thread

import pytest

from tests.relay.stand_in import WEBHOOK
from vtt.relay.discord import post


@pytest.fixture(autouse=True)
def no_inherited_proxy(discord, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


class Socks(BaseRequestHandler):
    """Accepts a SOCKS5 connection to any IPv4 address, and answers the request itself."""

    def handle(self):
        self.request.recv(3)
        self.request.sendall(self.server.greeting)
        if connect := self.request.recv(10):
            self.server.ports.append(int.from_bytes(connect[-2:]))
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            self.request.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
            while self.request.recv(4096):
                pass


@pytest.fixture
def socks():
    with TCPServer(("127.0.0.1", 0), Socks) as server:
        server.ports, server.greeting = [], b"\5\0"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def send():
    return post(WEBHOOK, "", {"content": "Hello"})


def test_it_names_itself_as_discord_requires(discord):
    send()

    assert re.match(r"DiscordBot \(\S+, [\d.]+\)", discord.requests[0].user_agent)


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_is_used(discord, socks, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{socks.server_address[1]}")

    assert send().outcome == "sent"
    assert (socks.ports, discord.requests) == ([discord.server_port], [])


def test_a_proxy_that_does_not_speak_socks_is_a_failure_to_retry(socks, monkeypatch):
    socks.greeting = b"HTTP/1.1 400 Bad Request"
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{socks.server_address[1]}")

    assert send().outcome == "failed"


@pytest.mark.parametrize("others", ["[::1]", "::1,fd00::/8", "localhost"])
def test_no_proxy_is_honoured_whatever_else_it_lists(discord, closed_port, monkeypatch, others):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{closed_port}")
    monkeypatch.setenv("NO_PROXY", f"{others},127.0.0.1")

    assert (send().outcome, discord.texts) == ("sent", ["Hello"])


def test_a_proxy_of_an_unknown_kind_is_named_and_not_bypassed(discord, closed_port, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://user:secret@127.0.0.1:{closed_port}")

    answer = send()

    assert (answer.outcome, discord.requests) == ("failed", [])
    assert "proxy" in answer.why
    assert "secret" not in answer.why
