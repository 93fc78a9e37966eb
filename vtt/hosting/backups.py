"""The default store as one zip: the SQLite database, the uploads and the secret key."""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from .flushing import flush_file, flush_folder

FORMAT, VERSION = "paddock-backup", 1
MANIFEST, DATABASE, SECRET_KEY, UPLOADS = "backup.json", "paddock.sqlite3", "secret-key", "uploads"
RESTORE_MARK = "restored"


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise ImproperlyConfigured(
            "This Paddock keeps its database in PostgreSQL. Use pg_dump and pg_restore for that, and copy "
            f"{UPLOADS} and {SECRET_KEY} from {settings.DATA_DIR}."
        )
    return Path(connection.settings_dict["NAME"])


def dated(name: str) -> str:
    return f"{name}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def restore_mark() -> str:
    """Differs after every restore."""
    file = Path(settings.DATA_DIR, RESTORE_MARK)
    return file.read_text(encoding="ascii") if file.exists() else ""


def back_up(target: Path) -> None:
    """Whole or not at all, and readable by its owner alone. Play goes on meanwhile."""
    database = database_file()
    if not database.exists():
        raise ImproperlyConfigured(f"There is nothing to back up: {database} does not exist. Check PADDOCK_DATA_DIR.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as scratch:
            copy, draft = Path(scratch, DATABASE), Path(scratch, "backup.zip")
            with closing(sqlite3.connect(database, timeout=20)) as source:
                source.execute("VACUUM INTO ?", [str(copy)])
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", strict_timestamps=False) as backup:
                    _fill(backup, copy)
                flush_file(file)
            draft.replace(target)
        flush_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        raise ImproperlyConfigured(f"Cannot write the backup {target}: {error}") from None


def _fill(backup: ZipFile, database: Path) -> None:
    """An image is on disk before any row names it, so listing them after the database was copied misses none."""
    folder = Path(settings.DATA_DIR)
    backup.writestr(MANIFEST, json.dumps({"format": FORMAT, "version": VERSION}))
    backup.write(database, DATABASE, ZIP_DEFLATED)
    for file in [*folder.glob(SECRET_KEY), *folder.glob(f"{UPLOADS}/*/*")]:
        with suppress(FileNotFoundError):  # an upload that was refused meanwhile
            backup.write(file, file.relative_to(folder).as_posix())
