"""Discord's webhook endpoint on loopback. It refuses what Discord's documentation says that Discord refuses."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

TOKEN = "stand-in_token-" + "x" * 53
WEBHOOK = f"100000000000000001/{TOKEN}"
ADDRESS = f"https://discord.com/api/webhooks/{WEBHOOK}"
HANG_UP = "hang up"


class Request(NamedTuple):
    path: str
    query: dict
    body: dict
    user_agent: str


def length(text):
    return len(text.encode("utf-16-le")) // 2


def texts_of(body):
    return [*filter(None, [body.get("content")]), *(embed["description"] for embed in body.get("embeds", ()))]


def within_limits(body):
    embeds = [length(embed["description"]) for embed in body.get("embeds", ())]
    fits = length(body.get("content", "")) <= 2000 and len(embeds) <= 10 and sum(embeds) <= 6000
    return bool(texts_of(body)) and fits and all(0 < each <= 4096 for each in embeds)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.requests.append(Request(url.path, dict(parse_qsl(url.query)), body, self.headers["User-Agent"]))
        discord.meanwhile()
        usual = (200, {"id": "1"}, {}) if within_limits(body) else (400, {"code": 50035}, {})
        status, reply, headers = discord.script.pop(0) if discord.script else usual
        if status == HANG_UP:
            return
        if status == 200:
            discord.texts += texts_of(body)
        payload = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": str(len(payload)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`texts` is what the channel shows. `meanwhile` runs while a request is in flight."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.texts, self.script = [], [], []
        self.meanwhile = lambda: None
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answers(self, status, reply="", headers=None):
        self.script.append((status, reply, headers or {}))

    def close(self):
        self.shutdown()
        self.server_close()
