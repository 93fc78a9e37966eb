"""Which processes are using a data folder. Each holds a lock of its own, which the system frees however it ends."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from vtt.hosting.data_folder import locked


@contextmanager
def occupying(folder: Path) -> Iterator[None]:
    file = folder / "running" / f"{secrets.token_hex(8)}.lock"
    lock = FileLock(file)
    with locked(folder):
        occupants(folder)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def occupants(folder: Path) -> int:
    """Call inside `locked`, so that no process starts meanwhile. Deletes the lock files of ended processes."""
    count = 0
    for file in list(folder.glob("running/*.lock")):
        try:
            with FileLock(file, blocking=False):
                pass
        except Timeout:
            count += 1
        else:
            file.unlink(missing_ok=True)
    return count
