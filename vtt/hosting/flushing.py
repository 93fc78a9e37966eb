"""Flushing files to the disk itself, so that they survive a power cut."""

import errno
import os
from pathlib import Path
from typing import IO, Any

if os.name == "posix":
    import fcntl

UNSUPPORTED = (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL)


def flush_file(file: IO[Any]) -> None:
    file.flush()
    _sync(file.fileno())


def flush_folder(folder: Path) -> None:
    """Makes the names of new and renamed files last. Windows cannot open a folder, and journals its names."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    """On macOS, `fsync` stops at the drive's cache. It is still the best that some network file systems offer."""
    if os.name == "posix" and (full := getattr(fcntl, "F_FULLFSYNC", None)):
        try:
            fcntl.fcntl(descriptor, full)
            return
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
    os.fsync(descriptor)
