"""Jobs that run while `paddock serve` does, each on a thread of its own so that none holds up a table."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.db import Error, connections

logger = logging.getLogger(__name__)

_jobs: list[tuple[float, Callable[[], object]]] = []


def every(seconds: float, job: Callable[[], object]) -> None:
    """Call from an `AppConfig.ready`. The job runs at start, and in every server process."""
    _jobs.append((seconds, job))


def start() -> None:
    for seconds, job in _jobs:
        Thread(target=_repeat, args=(seconds, job), daemon=True).start()


def _repeat(seconds: float, job: Callable[[], object]) -> None:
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
