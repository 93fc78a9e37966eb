"""Runs a command until standard input closes, so that a tunnel ends with the server even after `kill -9`.

It is run as a script, and imports nothing of Paddock's.
"""

import os
import subprocess
import sys
from contextlib import suppress
from threading import Thread

SECONDS_TO_STOP = 3


def stop_when_input_closes(child: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    child.terminate()
    with suppress(subprocess.TimeoutExpired):
        child.wait(SECONDS_TO_STOP)
    child.kill()


def run(command: list[str]) -> int:
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}")
    Thread(target=stop_when_input_closes, args=(child,), daemon=True).start()
    try:
        return child.wait()
    except KeyboardInterrupt:  # Windows sends Ctrl-C to every process of a console.
        child.kill()
        return 0


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
