"""Each tunnel program: how to install it, how to start it, and how to learn its address."""

import os
import platform
import re
import shutil
import socket
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

import httpx
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

SECONDS_FOR_DNS = 15
CLOUDFLARED_RELEASE = "https://github.com/cloudflare/cloudflared/releases/latest/download"


class TunnelProgram(ABC):
    name: ClassVar[str]
    temporary: ClassVar[bool]
    also_in: ClassVar[tuple[str, ...]] = ()  # where an installer puts it without adding it to PATH

    def __init__(self) -> None:
        found = shutil.which(self.name, path=os.pathsep.join([*os.get_exec_path(), *self.also_in]))
        if found is None:
            raise ImproperlyConfigured(
                f"--share needs {self.name}, which is not installed. "
                f"Install it with this command, then start Paddock again in a new terminal:\n\n"
                f"    {self.install_command(platform.system())}\n"
            )
        self.path = found

    @staticmethod
    @abstractmethod
    def install_command(system: str) -> str: ...

    @abstractmethod
    def prepare(self, port: int) -> list[str]:
        """Forgets the last run, and gives the arguments for the next."""

    @abstractmethod
    def read(self, line: str) -> str | None:
        """Takes a line that the program printed. Gives whatever the host has to read at once."""

    @abstractmethod
    def address(self) -> str | None:
        """None while visitors cannot get through."""


class Cloudflared(TunnelProgram):
    """A quick tunnel, which needs no account. Its log names other hosts too, so the metrics port is asked."""

    name, temporary = "cloudflared", True

    @staticmethod
    def install_command(system: str) -> str:
        if system == "Darwin":
            return "brew install cloudflared"
        if system == "Windows":
            return "winget install --id Cloudflare.cloudflared"
        machine = platform.machine()
        processor = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "arm", "i686": "386"}.get(machine, machine)
        target = "/usr/local/bin/cloudflared"
        return f"sudo curl -fLo {target} {CLOUDFLARED_RELEASE}/cloudflared-linux-{processor} && sudo chmod +x {target}"

    def prepare(self, port: int) -> list[str]:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._metrics = f"127.0.0.1:{probe.getsockname()[1]}"
        self._connected_at: float | None = None
        config = Path(settings.DATA_DIR, "cloudflared.yml")  # The host's own would stop a quick tunnel from working.
        config.write_text("no-autoupdate: true\n", encoding="ascii")
        return [
            *("tunnel", "--config", str(config), "--no-autoupdate"),
            *("--protocol", "http2"),  # The default, QUIC, does not fall back to TCP where UDP is blocked.
            *("--grace-period", "1s", "--metrics", self._metrics, "--url", f"http://127.0.0.1:{port}"),
        ]

    def read(self, line: str) -> None:
        return None

    def address(self) -> str | None:
        try:
            with httpx.Client(base_url=f"http://{self._metrics}", trust_env=False, verify=False, timeout=10) as metrics:
                host = metrics.get("/ready").is_success and metrics.get("/quicktunnel").json()["hostname"]
        except (httpx.HTTPError, ValueError, KeyError):
            return None
        if not host:
            return None
        self._connected_at = self._connected_at or time.monotonic()
        # Whoever looks a new name up too early may be told for half an hour that it does not exist.
        if host.endswith(".trycloudflare.com") and time.monotonic() < self._connected_at + SECONDS_FOR_DNS:
            return None
        return f"https://{host}"


class Tailscale(TunnelProgram):
    """Funnel in the foreground, so that it leaves nothing configured when it ends."""

    name, temporary = "tailscale", False
    also_in = ("/Applications/Tailscale.app/Contents/MacOS",)

    @staticmethod
    def install_command(system: str) -> str:
        commands = {"Darwin": "brew install --cask tailscale-app", "Windows": "winget install --id Tailscale.Tailscale"}
        return commands.get(system, "curl -fsSL https://tailscale.com/install.sh | sh")

    def prepare(self, port: int) -> list[str]:
        self._announced = False
        self._address: str | None = None
        return ["funnel", str(port)]

    def read(self, line: str) -> str | None:
        if line.startswith("Available on the internet"):
            self._announced = True
        elif not self._announced:
            return line  # The first time, it prints a link that turns Funnel on, and waits.
        elif self._address is None and (match := re.match(r"https://[^/\s]+", line)):
            self._address = match[0]
        return None

    def address(self) -> str | None:
        return self._address


PROGRAMS: dict[str, type[TunnelProgram]] = {"cloudflared": Cloudflared, "tailscale": Tailscale}
