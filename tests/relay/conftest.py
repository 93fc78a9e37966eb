from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.live.stage import Stage
from tests.relay.stand_in import ADDRESS, StandIn
from tests.services import server
from vtt.campaigns.links import seat_path
from vtt.relay import discord as webhooks
from vtt.relay.delivery import deliver_all
from vtt.table import snapshots


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    """Everything that these tests send, in this process or from a server that they start, goes to the stand-in."""
    stand_in = StandIn()
    monkeypatch.setattr(webhooks, "ORIGIN", stand_in.origin)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    *python, program = server.PADDOCK
    redirected = f"from vtt.relay import discord; discord.ORIGIN = {stand_in.origin!r}; {program}"
    monkeypatch.setattr(server, "PADDOCK", [*python, redirected])
    yield stand_in
    stand_in.close()


class Relayed(Stage):
    """A sample campaign with a clock that moves only when told to."""

    def __init__(self, system, monkeypatch):
        self.now = timezone.now() + timedelta(hours=1)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        super().__init__(system)
        self._clients = {}

    def request(self, seat, method, path, **fields):
        if seat not in self._clients:
            self._clients[seat] = Client(headers={"host": "localhost"})
            self._clients[seat].post(seat_path(self.campaign, self.seat(seat)))
        return getattr(self._clients[seat], method)(f"/t/{self.campaign}/{self.seat(seat).id}/{path}", fields)

    def connect(self, address=ADDRESS, **fields):
        return self.request("GM", "post", "relay/connect", address=address, **fields)

    def gm_reads(self, path="relay/status"):
        return " ".join(self.request("GM", "get", path).text.split())

    def after(self, seconds):
        self.now += timedelta(seconds=seconds)
        deliver_all()

    def drain(self, passes=8):
        for _ in range(passes):
            self.after(2)


@pytest.fixture
def new_table(transactional_db, monkeypatch):
    yield lambda system="tecc": Relayed(system, monkeypatch)
    snapshots._cache.clear()


@pytest.fixture
def table(new_table, discord):
    """Connected, with the greeting already sent and forgotten."""
    table = new_table()
    table.connect()
    table.drain(2)
    discord.requests.clear()
    discord.texts.clear()
    return table
