"""Finding the installed programs that tests start, and waiting for them."""

import os
import shutil
import socket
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
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def wait_until(condition, describe_failure=lambda: "the condition never held"):
    """The deadline only ends a hang, so it is far beyond what a busy machine needs."""
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline, describe_failure()
        time.sleep(0.05)
    return result
