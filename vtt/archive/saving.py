"""Writing many rows while other tables play on. SQLite has one write lock, and every table waits for it."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from rules.engine import Entity
from vtt.table.store import Statement, saving

ROWS_PER_WRITE, CHARACTERS_PER_WRITE = 200, 1_000_000


@contextmanager
def short_write() -> Iterator[None]:
    """A transaction, then a pause as long. SQLite's waiting writers poll, and would never find the lock free."""
    started = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - started, 1))


def save_rows(campaign: int, rows: Iterable[Entity]) -> None:
    """Rows are read and serialised between the transactions."""
    with connection.cursor() as cursor:
        for batch in _batches(saving(campaign, row) for row in rows):
            with short_write():
                for statement in batch:
                    cursor.execute(*statement)


def _batches(statements: Iterable[Statement]) -> Iterator[list[Statement]]:
    batch: list[Statement] = []
    size = 0
    for sql, values in statements:
        batch.append((sql, values))
        size += sum(len(value) for value in values if isinstance(value, str))
        if len(batch) >= ROWS_PER_WRITE or size >= CHARACTERS_PER_WRITE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
