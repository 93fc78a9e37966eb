"""A seat at a real server, speaking as the page's scripts do."""

import json
import re
import secrets

import httpx
from websockets.sync.client import connect


def demo_links(server, system="roleplaying_is_magic"):
    (demo,) = json.loads(server.run("demo", "--system", system, "--json", "--skip-checks"))
    players = dict(zip(("Juniper", "Star", "Star Petal"), demo["players"], strict=False))
    return {"GM": demo["gm"], **players, "Onlooker": demo["spectator"]}


class Client:
    def __init__(self, server, link=None, **form):
        self.server, self.socket, self.frames = server, None, []
        self.tls = getattr(server, "tls", None)
        self.http = httpx.Client(
            base_url=server.url, verify=self.tls or False, trust_env=False, follow_redirects=True, timeout=60
        )
        if link:
            self.read(self.post(link, link, **form))

    def post(self, page, path, **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.http.get(page).text)[1]
        return self.http.post(path, data={"csrfmiddlewaretoken": token, **form}, headers={"Origin": self.server.url})

    def read(self, page):
        assert page.status_code == 200, page.text
        self.html = page.text
        data = dict(re.findall(r'data-(path|seq|role|build)="([^"]*)"', re.search(r"<body[^>]*>", page.text)[0]))
        self.path, self.seq, self.role, self.build = data["path"], int(data["seq"]), data["role"], data["build"]
        self.seat = int(self.path.split("/")[-2])
        return self

    @property
    def characters(self):
        return [int(each) for each in re.findall(r'id="table/party_card/(\d+)"', self.html)]

    def open_socket(self, origin=None, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = f"{self.server.url.replace('http', 'ws')}{self.path}socket"
        self.socket = connect(
            address,
            origin=origin or self.server.url,
            additional_headers={"Cookie": cookies},
            legacy=True,
            proxy=None,
            max_size=None,
            ssl=self.tls,
            open_timeout=60,
            close_timeout=1,  # With frames unread, the server's goodbye is never reached.
            **options,
        )
        return self.socket

    def connect(self, **options):
        self.open_socket(**options)
        self.send(type="hello", seq=self.seq, role=self.role, build=self.build)
        self.until(lambda frame: "welcome" in frame)
        return self

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def until(self, wanted):
        while True:
            frame = json.loads(self.socket.recv(timeout=60))
            self.frames.append(frame)
            self.seq = frame.get("seq", self.seq)
            if wanted(frame):
                return frame

    def start(self, name, /, key=None, **fields):
        key = key or secrets.token_hex(8)
        self.send(type="command", key=key, name=name, fields=fields)
        return key

    def reply(self, key):
        return self.until(lambda frame: frame.get("reply", {}).get("key") == key)["reply"]

    def do(self, name, /, key=None, **fields):
        return self.reply(self.start(name, key, **fields))

    def hears(self, words):
        return self.until(lambda frame: words in json.dumps(frame, ensure_ascii=False))

    def close(self):
        if self.socket:
            self.socket.close()
        self.http.close()
