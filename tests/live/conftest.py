import logging
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from django.db import transaction

from vtt.table import pipeline, snapshots


@pytest.fixture
def staged(db, caplog):
    """For a `Stage`: a still clock, a cache that fills as it does outside a test's transaction, and no fault logged."""
    with (
        patch.object(pipeline.timezone, "now", lambda: datetime(2027, 1, 2, 20, 0, tzinfo=UTC)),
        patch.object(transaction, "on_commit", lambda action, **_: action()),
    ):
        yield
    snapshots._cache.clear()
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING]
    assert not faults, logging.Formatter().format(faults[0])
