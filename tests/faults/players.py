"""People who keep playing through a fault. Each reconnects, resends and redraws as the page's scripts do."""

import json
import random
import re
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import httpx
import lxml.html
from websockets.exceptions import WebSocketException

from tests.services.client import Client
from tests.services.programs import wait_until
from vtt.live.panels import ROOTS

LINE = re.compile(r"line-[0-9a-f]+")


def as_text(element):
    return lxml.html.tostring(element, encoding="unicode", with_tail=False)


def entries_in(html):
    found = lxml.html.fromstring(f"<div>{html}</div>").xpath("//div[starts-with(@id, 'entry-')]")
    return {int(entry.get("data-seq")): as_text(entry) for entry in found}


class Screen:
    def __init__(self, html):
        self.document, self.entries = lxml.html.fromstring(html), entries_in(html)

    def draw(self, frame):
        for path, html in frame.get("panels", {}).items():
            old, new = self.document.get_element_by_id(path), lxml.html.fromstring(html)
            new.tail = old.tail
            old.getparent().replace(old, new)
        for _, html in (*frame.get("entries", ()), *frame.get("revised", ())):
            self.entries |= entries_in(html)

    @property
    def shown(self):
        panels = {path: as_text(self.document.get_element_by_id(path)) for path in ROOTS}
        return panels | {"log": sorted(self.entries.items())[-20:]}


class Player(Client):
    """Has one command under way at all times. Each new socket goes to any of `servers`."""

    def __init__(self, servers, link):
        super().__init__(servers[0], link)
        self.pause = 0.02 if getattr(self.server, "env", {}).get("PADDOCK_RATE_LIMIT") == "0" else 0.2
        self.servers, self.acknowledged, self.excuses, self.online = servers, [], [], []
        self.leaving, self.rested, self.gone = Event(), Event(), Event()
        self._commands, self._pending, self._random = self.commands(), None, random.Random(self.seat)

    def sit(self):
        self.screen = Screen(self.read(self.http.get(self.path)).html)

    def commands(self):
        while True:
            key = f"line-{secrets.token_hex(8)}"
            yield {"key": key, "name": "say", "fields": {"text": f"{key} [[d20]]"}}
            for by in (-1, 1) if self.role == "gm" else ():
                harm = {"character": self.characters[0], "track": "energy", "by": by}
                yield {"key": f"harm{by}-{key}", "name": "adjust_track", "fields": harm}

    def play(self):
        while not self.gone.wait(0.1):
            self.server = self._random.choice(self.servers)
            with suppress(OSError, EOFError, WebSocketException, httpx.TransportError), self.open_socket():
                self.send(type="hello", seq=self.seq, role=self.role, build=self.build)
                self._converse()

    def _converse(self):
        due = False
        while not self.gone.is_set():
            try:
                frame = json.loads(self.socket.recv(timeout=0.05))
            except TimeoutError:
                frame = {}
            self._take(frame)
            due |= "welcome" in frame or "reply" in frame
            if self.leaving.is_set() and not self._pending:
                self.rested.set()
            elif due:
                self.gone.wait(0.3 if self._pending else self._random.uniform(0, 2 * self.pause))
                self._pending, due = self._pending or next(self._commands), False
                self.send(type="command", **self._pending)

    def _take(self, frame):
        self.screen.draw(frame)
        if "fetch_log" in frame:
            self.screen.entries = entries_in(self.http.get(f"{self.path}log").text)
        self.seq, self.online = frame.get("seq", self.seq), frame.get("online", self.online)
        if "retry" in frame.get("reply", ()):
            self.excuses.append(frame["reply"]["retry"])
        elif "reply" in frame:
            assert frame["reply"] == {"key": self._pending["key"]}
            self.acknowledged.append(self._pending["key"])
            self._pending = None

    def whole_log(self):
        entries = {}
        while page := entries_in(self.http.get(f"{self.path}log?before={min(entries, default='')}").text):
            entries |= page
        return entries


class Party:
    """Plays for as long as its `with` lasts, and then checks that the fault cost nothing."""

    def __init__(self, links, **servers_of):
        self.players = [Player(servers, links[name]) for name, servers in servers_of.items()]
        for player in self.players:
            player.sit()
        self._first_seq = self.players[0].seq

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.players))
        self._playing = [self._threads.submit(player.play) for player in self.players]
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.plays_on()
                self._finish()
        finally:
            for player in self.players:
                player.gone.set()
            self._threads.shutdown()
            for player in self.players:
                player.close()

    def until(self, condition):
        def holds():
            for playing in self._playing:
                assert not playing.done(), playing.result()
            return all(map(condition, self.players))

        wait_until(holds, lambda: self.players[0].server.output[-5_000:])

    def plays_on(self):
        """Waits until everyone has had a command saved that they sent after now."""
        before = {player: len(player.acknowledged) for player in self.players}
        self.until(lambda player: len(player.acknowledged) > before[player] + 1)

    def _finish(self):
        for player in self.players:
            player.leaving.set()
        self.until(lambda player: player.rested.is_set())
        acknowledged = [key for player in self.players for key in player.acknowledged]
        self.until(lambda player: player.seq >= self._first_seq + len(acknowledged))
        for player in self.players:
            drawn = player.screen.shown
            player.sit()
            assert drawn == player.screen.shown, "the page is not what a reload gives"
            assert player.seq == self._first_seq + len(acknowledged), "a command was lost, or counted twice"
        played = [html for seq, html in self.players[0].whole_log().items() if seq > self._first_seq]
        said = Counter(line[0] for line in map(LINE.search, played) if line)
        assert said == Counter(filter(LINE.fullmatch, acknowledged))
