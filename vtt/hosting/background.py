"""Jobs that run while `paddock serve` does, each on a thread of its own so that none holds up a table."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.db import Error, connections

logger = logging.getLogger(__name__)

_jobs: list[tuple[float, Callable[[], object], bool]] = []


def every(seconds: float, job: Callable[[], object], *, at_start: bool = True) -> None:
    """Call from an `AppConfig.ready`. The job runs in every server process."""
    _jobs.append((seconds, job, at_start))


def start() -> None:
    for job in _jobs:
        Thread(target=_repeat, args=job, daemon=True).start()


def _repeat(seconds: float, job: Callable[[], object], at_start: bool) -> None:
    if not at_start:
        time.sleep(seconds)
    while True:
        try:
            job()
        except Error as error:
            logger.warning("The database failed: %s", error)
        except Exception:
            logger.exception("A background job failed")
        finally:
            connections.close_all()
        time.sleep(seconds)
