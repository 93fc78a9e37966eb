import json
import os
import shlex
import signal
import sys
from pathlib import Path

from tests.services.programs import wait_until


class StandInTunnel:
    """Give a server `PATH=tunnel.folder`, so that it cannot find the real program."""

    def __init__(self, folder, name="cloudflared"):
        self.folder, program = folder, folder / name
        script = shlex.join([sys.executable, "-I", str(Path(__file__).with_name("stand_in_tunnel.py")), str(program)])
        program.write_text(f'#!/bin/sh\nexec {script} "$@"\n')
        program.chmod(0o700)

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def running(self):
        try:
            os.kill(self.runs[-1]["pid"], 0)
        except ProcessLookupError:
            return False
        return True

    def connect(self, server, host):
        printed = len(server.output)
        (self.folder / "draft").write_text(host)
        (self.folder / "draft").replace(self.folder / "host")
        wait_until(lambda: f"https://{host}/" in server.output[printed:], lambda: server.output)

    def crash(self):
        """The next run stays unconnected until it is told its name."""
        (self.folder / "host").unlink()
        os.kill(self.runs[-1]["pid"], signal.SIGKILL)
