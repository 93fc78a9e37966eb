"""Finding the installed programs that tests start, and waiting for them."""

import atexit
import os
import shutil
import socket
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def require(*names, install, also_in=()):
    """The path of the first of these programs that is installed. With none, skip; in CI, fail."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    stop = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
    return stop(f"{names[0]} is not installed. On Debian: sudo apt install {install}")


def free_port():
    """On Linux it stays this process's, even while its server restarts: the system gives nobody a port that is bound,
    yet a server may listen on it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


def wait_until(condition, describe_failure=lambda: "the condition never held"):
    """The deadline only ends a hang, so it is far beyond what a busy machine needs."""
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline, describe_failure()
        time.sleep(0.02)
    return result
