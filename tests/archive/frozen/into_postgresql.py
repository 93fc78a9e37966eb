"""Fills an empty PostgreSQL database from a frozen SQLite one, with the schema of the release that wrote it."""

import sqlite3
import sys
from contextlib import closing

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BooleanField


def copy(database):
    with closing(sqlite3.connect(database)) as old:
        released = old.execute("SELECT app, max(name) FROM django_migrations GROUP BY app").fetchall()
        models = MigrationExecutor(connection).migrate(released).apps.get_models(include_auto_created=True)
        with transaction.atomic(), connection.cursor() as cursor:
            for model in models:
                table, fields = model._meta.db_table, model._meta.concrete_fields
                columns = ", ".join(f'"{field.column}"' for field in fields)
                marks = ", ".join("%s::boolean" if isinstance(field, BooleanField) else "%s" for field in fields)
                rows = old.execute(f"SELECT {columns} FROM {table}").fetchall()
                cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


if __name__ == "__main__":
    django.setup()
    copy(sys.argv[1])
