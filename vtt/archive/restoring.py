"""Putting a backup in place of the default store."""

import re
import secrets
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from django.conf import settings
from django.db import connections
from django.db.migrations.loader import MigrationLoader

from rules.engine import Refusal
from vtt.campaigns.models import Campaign
from vtt.hosting import backups
from vtt.hosting.backups import DATABASE, MANIFEST, SECRET_KEY, UPLOADS
from vtt.hosting.data_folder import locked
from vtt.hosting.flushing import flush_file, flush_folder
from vtt.hosting.occupancy import occupants
from vtt.maps import tile_cache

from .documents import UPGRADE, headed
from .zips import Folder, opened

UPLOAD = re.compile(rf"{UPLOADS}/[0-9]+/[\w-]+\.\w+")
CAMPAIGNS = Campaign._meta.db_table


def restore(backup: Path) -> Path:
    """Gives the folder that holds what was replaced. Nothing is touched until the whole backup has been checked."""
    database, home = backups.database_file(), Path(settings.DATA_DIR)
    connections.close_all()
    with locked(home):
        if occupants(home):
            raise Refusal(f"Paddock is running on {home}. Stop it, then restore.")
        try:
            with backup.open("rb") as file, TemporaryDirectory(dir=home, prefix=".unfinished-") as scratch:
                with opened(file, MANIFEST, "backup") as folder:
                    _unpack(folder, Path(scratch))
                _prepare(Path(scratch, DATABASE), database)
                return _swap(Path(scratch), database, home)
        except OSError as error:
            raise Refusal(f"Cannot restore {backup}: {error}") from None


def _unpack(folder: Folder, scratch: Path) -> None:
    headed(folder.read(MANIFEST, 1), MANIFEST, backups.FORMAT, backups.VERSION)
    for name in [DATABASE, *(name for name in folder.members if name == SECRET_KEY or UPLOAD.fullmatch(name))]:
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).touch(mode=0o600)
        with folder.open(name) as packed, (scratch / name).open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
            flush_file(unpacked)
    for each in (*scratch.glob(f"{UPLOADS}/*"), *scratch.glob(UPLOADS)):
        flush_folder(each)


def _prepare(restored: Path, replaced: Path) -> None:
    apps = MigrationLoader(None).graph.nodes
    try:
        with closing(sqlite3.connect(restored)) as database, database:
            database.execute("PRAGMA fullfsync=ON")
            if (verdict := database.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            if not set(database.execute("SELECT app, name FROM django_migrations")) <= apps.keys():
                raise Refusal(UPGRADE)
            # Ids come from these numbers. If one were used twice, a forgotten seat's link would open a later seat.
            database.executemany(f"UPDATE {CAMPAIGNS} SET seq = max(seq, ?) WHERE id = ?", _numbers_reached(replaced))
    except sqlite3.Error as error:
        raise Refusal(f"The backup’s database is damaged: {error}") from None


def _numbers_reached(file: Path) -> list[tuple[int, int]]:
    if file.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as database:
            return database.execute(f"SELECT seq, id FROM {CAMPAIGNS}").fetchall()
    return []


def _swap(scratch: Path, database: Path, home: Path) -> Path:
    backups.backups_folder().mkdir(exist_ok=True)
    kept = Path(mkdtemp(dir=backups.backups_folder(), prefix=f"{backups.dated('before-restore')}-"))
    places = {DATABASE + suffix: Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")}
    places[UPLOADS] = home / UPLOADS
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
    for each in (kept, kept.parent, database.parent, home):
        flush_folder(each)
    return kept
