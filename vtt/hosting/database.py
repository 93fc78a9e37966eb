"""Bringing the database up to date at start."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from vtt.hosting.backups import back_up, backups_folder, dated, first_line
from vtt.hosting.data_folder import locked

MIGRATION_LOCK = int.from_bytes(b"paddock")


def migrate() -> None:
    """Apply missing migrations. Of processes that start together, one does it and the rest wait."""
    try:
        with locked(settings.DATA_DIR), _advisory_lock() if connection.vendor == "postgresql" else nullcontext():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if executor.loader.applied_migrations:
                    _back_up_first()
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        raise _unusable(error) from None


def _back_up_first() -> None:
    target = backups_folder() / f"{dated('before-upgrade')}.zip"
    back_up(target)
    print(f"Upgrading the database. It was first backed up to {target}", file=sys.stderr)


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Processes on other computers share the database, but not the data folder's lock."""
    import psycopg  # A slow import, which most hosts never need.

    try:
        # Outside the pool, which would keep retrying and then report a timeout in place of the cause.
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise _unusable(error) from None
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _unusable(error: Exception) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"Cannot use the database {connection.settings_dict['NAME']}: {first_line(error)}")
