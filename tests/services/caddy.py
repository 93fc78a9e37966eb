import os
import ssl
import subprocess

import httpx

from tests.services.programs import ROOT, free_port, require, wait_until


class Caddy:
    """The shipped Caddyfile on loopback. Its certificate is from its own authority, which only `tls` trusts."""

    def __init__(self, folder, host="localhost"):
        self.program, self.folder, self.process = require("caddy", install="caddy"), folder, None
        self.port, self.plain_port = free_port(), free_port()
        self.host, self.url = host, f"https://{host}:{self.port}"

    @property
    def output(self):
        return (self.folder / "log").read_text()

    def start(self, *replicas, caddyfile=ROOT / "Caddyfile", health="/healthz"):
        self.health = health
        options = ["local_certs", "default_bind 127.0.0.1", f"https_port {self.port}", f"http_port {self.plain_port}"]
        options.append("debug")  # so that the log has all that could give a secret away
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)) | {
            "PATH": os.environ["PATH"],
            "PADDOCK_DOMAIN": self.host,
            "PADDOCK_REPLICAS": " ".join(f"127.0.0.1:{replica.port}" for replica in replicas),
            "CADDY_OPTIONS": "\n".join(options),
        }
        with (self.folder / "log").open("ab") as log:
            command = [self.program, "run", "--config", caddyfile]
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        wait_until(self._answers, lambda: self.output)
        return self

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            self.tls = ssl.create_default_context(cafile=self.folder / "caddy/pki/authorities/local/root.crt")
            return httpx.get(self.url + self.health, verify=self.tls, trust_env=False).is_success
        except (OSError, httpx.TransportError):
            return False
