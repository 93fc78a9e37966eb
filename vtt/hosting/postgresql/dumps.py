"""A PostgreSQL database as files, by COPY. pg_dump may be missing, or older than the server.

The files hold only rows. Loading makes the tables by running the migrations that the dumped database had.
"""

from pathlib import Path
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from psycopg.sql import SQL, Identifier
from pydantic import BaseModel

CONTENTS = "contents.json"
PIECE = 1024 * 1024
COLUMNS = """
    SELECT table_name, column_name, pg_get_serial_sequence(quote_ident(table_name), column_name)
    FROM information_schema.columns WHERE table_schema = current_schema() ORDER BY table_name, ordinal_position
"""


class DumpedTable(BaseModel):
    columns: list[str] = []
    counters: dict[str, int] = {}  # the last id given out, by column


class Contents(BaseModel):
    migrations: list[tuple[str, str]]
    tables: dict[str, DumpedTable]  # The rows of each are in a file named for its place here.

    @classmethod
    def of(cls, folder: Path) -> "Contents":
        return cls.model_validate_json((folder / CONTENTS).read_bytes())


def _contents(database: psycopg.Connection[Any]) -> Contents:
    """Paddock's own tables, and no other program's that shares the database."""
    columns = database.execute(COLUMNS).fetchall()
    if all(table != "django_migrations" for table, _, _ in columns):
        return Contents(migrations=[], tables={})
    migrations = database.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
    ours = ("django_", *(f"{app}_" for app, _ in migrations))
    tables: dict[str, DumpedTable] = {}
    for name, column, sequence in columns:
        if name.startswith(ours):
            table = tables.setdefault(name, DumpedTable())
            table.columns.append(column)
            if sequence:
                ((last,),) = database.execute("SELECT pg_sequence_last_value(%s::regclass)", [sequence])
                table.counters |= {column: last} if last else {}
    return Contents(migrations=migrations, tables=tables)


def _copy(name: str, table: DumpedTable, direction: SQL) -> psycopg.sql.Composed:
    return SQL("COPY {} ({}) {}").format(Identifier(name), SQL(", ").join(map(Identifier, table.columns)), direction)


def dump(folder: Path) -> None:
    """As it stood at one moment. It takes a connection of its own, so that it keeps none from the tables."""
    folder.mkdir()
    with psycopg.connect(**connection.get_connection_params()) as database:
        database.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        contents = _contents(database)
        if not contents.tables:
            raise ImproperlyConfigured(f"There is nothing to back up in {database.info.dbname}. Check DATABASE_URL.")
        (folder / CONTENTS).write_text(contents.model_dump_json(), encoding="utf-8")
        for number, (name, table) in enumerate(contents.tables.items()):
            statement = _copy(name, table, SQL("TO STDOUT"))
            with (folder / f"{number}.tsv").open("wb") as file, database.cursor().copy(statement) as rows:
                file.writelines(rows)


def load(folder: Path) -> None:
    """Call in a transaction, so that a failure leaves the database as it was."""
    contents, database = Contents.of(folder), connection.connection
    for name in _contents(database).tables:
        database.execute(SQL("DROP TABLE {} CASCADE").format(Identifier(name)))
    executor = MigrationExecutor(connection)
    every_step = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate([], [step for step in every_step if (step[0].app_label, step[0].name) in contents.migrations])
    database.execute(SQL("TRUNCATE {}").format(SQL(", ").join(map(Identifier, _contents(database).tables))))
    for number, (name, table) in enumerate(contents.tables.items()):
        statement = _copy(name, table, SQL("FROM STDIN"))
        with (folder / f"{number}.tsv").open("rb") as file, database.cursor().copy(statement) as rows:
            while piece := file.read(PIECE):
                rows.write(piece)
        for column, last in table.counters.items():
            database.execute("SELECT setval(pg_get_serial_sequence(quote_ident(%s), %s), %s)", [name, column, last])
