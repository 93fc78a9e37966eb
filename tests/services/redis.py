import subprocess

import redis

from tests.services.programs import free_port, require, wait_until


class Redis:
    """A Redis server of the tests' own, on loopback, that saves nothing."""

    def __init__(self):
        self.program = require("redis-server", "valkey-server", install="redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._answers)
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, "Redis ended as it started"
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
