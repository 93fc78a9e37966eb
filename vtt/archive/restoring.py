"""Putting a backup in place of the database, the uploads and the secret key."""

import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import IO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from rules.engine import Refusal
from vtt.campaigns.models import Campaign
from vtt.hosting import backups
from vtt.hosting.backups import DATABASE, MANIFEST, POSTGRESQL, SECRET_KEY, UPLOADS
from vtt.hosting.data_folder import locked
from vtt.hosting.flushing import flush_file, flush_folder
from vtt.hosting.occupancy import occupants
from vtt.maps import tile_cache

from .documents import UPGRADE, headed
from .zips import Folder, opened

UPLOAD = re.compile(rf"{UPLOADS}/[0-9]+/[\w-]+\.\w+")
DUMPED = re.compile(rf"{POSTGRESQL}/\w+\.\w+")
CAMPAIGNS = Campaign._meta.db_table


def restore(backup: Path) -> Path:
    """Gives the folder that holds what was replaced. Nothing is touched until the whole backup has been checked."""
    home = Path(settings.DATA_DIR)
    connections.close_all()
    with locked(home):
        if occupants(home):
            raise Refusal(f"Paddock is running on {home}. Stop it, then restore.")
        try:
            with backup.open("rb") as file, TemporaryDirectory(dir=home, prefix=".unfinished-") as scratch:
                with opened(file, MANIFEST, "backup") as folder:
                    _unpack(folder, backup.parent, Path(scratch))
                return (_restore_sqlite if connection.vendor == "sqlite" else _restore_postgresql)(Path(scratch), home)
        except OSError as error:
            raise Refusal(f"Cannot restore {backup}: {error}") from None


def _unpack(folder: Folder, beside: Path, scratch: Path) -> None:
    manifest = headed(folder.read(MANIFEST, 100), MANIFEST, backups.FORMAT, backups.VERSION)
    dumped = list(filter(DUMPED.fullmatch, folder.members))
    if bool(dumped) != (connection.vendor == "postgresql"):
        theirs, ours = ("PostgreSQL", "SQLite") if dumped else ("SQLite", "PostgreSQL")
        raise Refusal(
            f"That is a backup of {theirs}, and this Paddock uses {ours}. Check DATABASE_URL. "
            "To move from one to the other, export and import each campaign."
        )
    others = [name for name in folder.members if name == SECRET_KEY or UPLOAD.fullmatch(name)]
    for name in [*(dumped or [DATABASE]), *others]:
        with folder.open(name) as packed:
            _write(packed, scratch / name)
    for name in filter(UPLOAD.fullmatch, map(str, manifest.get(UPLOADS) or ())):
        if not (beside / name).is_file():
            raise Refusal(f"This backup needs the {UPLOADS} folder that was beside it: {beside / name} is missing.")
        with (beside / name).open("rb") as shared:
            _write(shared, scratch / name)
    for each in (*scratch.glob(f"{UPLOADS}/*"), *scratch.glob(UPLOADS)):
        flush_folder(each)


def _write(source: IO[bytes], target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(mode=0o600)
    with target.open("wb") as file:
        shutil.copyfileobj(source, file)
        flush_file(file)


def _check_known(migrations: Iterable[tuple[str, str]]) -> None:
    if not set(migrations) <= MigrationLoader(None).graph.nodes.keys():
        raise Refusal(UPGRADE)


def _restore_sqlite(scratch: Path, home: Path) -> Path:
    database = backups.database_file()
    _prepare(scratch / DATABASE, database)
    files = {DATABASE + suffix: Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")}
    return _swap(scratch, files, home, _new_folder_for_replaced())


def _prepare(restored: Path, replaced: Path) -> None:
    try:
        with closing(sqlite3.connect(restored)) as database, database:
            database.execute("PRAGMA fullfsync=ON")
            if (verdict := database.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            _check_known(database.execute("SELECT app, name FROM django_migrations"))
            # Ids come from these numbers. If one were used twice, a forgotten seat's link would open a later seat.
            database.executemany(f"UPDATE {CAMPAIGNS} SET seq = max(seq, ?) WHERE id = ?", _numbers_reached(replaced))
    except sqlite3.Error as error:
        raise Refusal(f"The backup’s database is damaged: {error}") from None


def _numbers_reached(file: Path) -> list[tuple[int, int]]:
    if file.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as database:
            return database.execute(f"SELECT seq, id FROM {CAMPAIGNS}").fetchall()
    return []


def _restore_postgresql(scratch: Path, home: Path) -> Path:
    from vtt.hosting.postgresql.dumps import Contents, load  # A slow import, which most hosts never need.

    kept = _new_folder_for_replaced()
    try:
        _check_known(Contents.of(scratch / POSTGRESQL).migrations)
        if had_campaigns := CAMPAIGNS in connection.introspection.table_names():
            backups.back_up(kept / "replaced.zip", keep_upload=lambda _: None)  # `_swap` moves them beside it.
        with connection.wrap_database_errors, transaction.atomic():
            reached = list(Campaign.with_deleted.values_list("seq", "id")) if had_campaigns else []
            load(scratch / POSTGRESQL)
            for seq, id in reached:  # as in `_prepare`
                Campaign.with_deleted.filter(id=id, seq__lt=seq).update(seq=seq)
    except (Error, ValueError, Refusal, ImproperlyConfigured) as error:
        shutil.rmtree(kept)
        raise Refusal(f"Nothing was restored: {backups.first_line(error)}") from None
    return _swap(scratch, {}, home, kept)


def _new_folder_for_replaced() -> Path:
    backups.backups_folder().mkdir(exist_ok=True)
    return Path(mkdtemp(dir=backups.backups_folder(), prefix=f"{backups.dated('before-restore')}-"))


def _swap(scratch: Path, database_files: dict[str, Path], home: Path, kept: Path) -> Path:
    places = database_files | {UPLOADS: home / UPLOADS}
    if (scratch / SECRET_KEY).exists():
        places[SECRET_KEY] = home / SECRET_KEY
    (home / backups.RESTORE_MARK).write_text(secrets.token_hex(4), encoding="ascii")
    shutil.rmtree(tile_cache.root(), ignore_errors=True)
    for name, place in places.items():
        if place.exists():
            shutil.move(place, kept / name)
    for name, place in places.items():
        if (scratch / name).exists():
            shutil.move(scratch / name, place)
    for each in {kept, kept.parent, *(place.parent for place in places.values())}:
        flush_folder(each)
    return kept
