"""Plays cloudflared or tailscale, by the name that it is run under. It carries no traffic, and stays on loopback.

Files beside it say what to do: `host` is the name to report, and until there is one it is not connected.
"""

import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

program, arguments = Path(sys.argv[1]), sys.argv[2:]
host = program.with_name("host")
with program.with_name("runs").open("a") as runs:
    print(json.dumps({"pid": os.getpid(), "arguments": arguments}), file=runs)


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self):
        name = host.read_text() if host.exists() else ""
        self.send_response(503 if self.path == "/ready" and not name else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"hostname": name}).encode())

    def log_message(self, *_):
        pass


if program.name == "cloudflared":
    print('ERR Post "https://api.trycloudflare.com/tunnel": timed out, retrying', file=sys.stderr, flush=True)
    port = int(arguments[arguments.index("--metrics") + 1].removeprefix("127.0.0.1:"))
    HTTPServer(("127.0.0.1", port), Metrics).serve_forever()
else:
    if not host.exists():
        print(
            "Funnel is not enabled on your tailnet.\nTo enable, visit:\n\n  https://login.test/f/funnel\n", flush=True
        )
    while not host.exists():
        time.sleep(0.05)
    print(f"Available on the internet:\n\nhttps://{host.read_text()}/\n|-- proxy http://127.0.0.1:{arguments[1]}")
    print("\nPress Ctrl+C to exit.", flush=True)
    time.sleep(600)
