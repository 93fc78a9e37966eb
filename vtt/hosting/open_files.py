"""Every open page holds a file descriptor, and macOS allows a process 256 unless it asks for more."""

import logging
import sys
import time
from collections.abc import Mapping
from contextlib import suppress

logger = logging.getLogger(__name__)

WANTED = (65_536, 10_240)  # macOS can refuse more than the second, even under an unlimited hard limit.
SECONDS_BETWEEN_WARNINGS = 60


def raise_open_file_limit() -> None:
    if sys.platform != "win32":  # Windows has no such limit, and no `resource` module.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in WANTED:
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft == resource.RLIM_INFINITY or soft >= limit:
                return
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                return


class OutOfFilesWarner:
    """A Twisted log observer. Twisted drops the connections that it has no file for, and daphne discards its log."""

    def __init__(self) -> None:
        self._next_warning = 0.0

    def __call__(self, event: Mapping[str, object]) -> None:
        out_of_files = "EMFILE" in str(event.get("log_format")) or event.get("acceptError") in ("EMFILE", "ENFILE")
        if out_of_files and time.monotonic() >= self._next_warning:
            self._next_warning = time.monotonic() + SECONDS_BETWEEN_WARNINGS
            logger.error(
                "The server has run out of open files and is turning connections away. "
                "Raise the hard limit (ulimit -Hn, or LimitNOFILE under systemd) and restart it."
            )
