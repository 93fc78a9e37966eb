import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.services.programs import wait_until
from tests.services.server import PADDOCK

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux shows a running process's limits")


def test_the_server_raises_its_own_limit(server):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    as_on_macos = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard})); "
    server.kill()
    server.program = [*PADDOCK[:-1], as_on_macos + PADDOCK[-1]]

    server.start()

    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)[0] == min(65_536, hard)


def test_running_out_of_files_is_logged_once(server):
    few = len(list(Path(f"/proc/{server.process.pid}/fd").iterdir())) + 3
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (few, few))

    with ExitStack() as stack:
        for _ in range(20):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
        assert last.recv(1) == b""

    wait_until(lambda: "run out of open files" in server.output, lambda: server.output)
    assert server.output.count("run out of open files") == 1
