"""Locks on one campaign, for a command that lost an optimistic race. A first try takes none."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Condition

from django.db import connection, transaction

from vtt.campaigns.models import Campaign

_reserved: set[int] = set()
_released = Condition()


def ever_stronger() -> list[Callable[[int], AbstractContextManager[None]]]:
    """SQLite's one write lock stops every table, so there it is the last resort, against another process."""
    spare_others = connection.vendor == "sqlite" and not connection.in_atomic_block
    return [_in_process, _in_process, _in_database] if spare_others else [_in_database]


def is_reserved(campaign: int) -> bool:
    return campaign in _reserved


@contextmanager
def _in_process(campaign: int) -> Iterator[None]:
    with _released:
        _released.wait_for(lambda: campaign not in _reserved)
        _reserved.add(campaign)
    try:
        yield
    finally:
        with _released:
            _reserved.remove(campaign)
            _released.notify_all()


@contextmanager
def _in_database(campaign: int) -> Iterator[None]:
    """A plain FOR UPDATE would also block whoever adds a row that refers to the campaign, such as the search index."""
    with transaction.atomic():
        Campaign.objects.select_for_update(no_key=True).values("pk").get(pk=campaign)
        yield
