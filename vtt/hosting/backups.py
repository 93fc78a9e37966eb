"""A server as one zip: the database, the uploads and the secret key."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection

from .flushing import flush_file, flush_folder

FORMAT, VERSION = "paddock-backup", 2
MANIFEST, DATABASE, SECRET_KEY, UPLOADS = "backup.json", "paddock.sqlite3", "secret-key", "uploads"
POSTGRESQL = "postgresql"  # a folder, in place of the SQLite file
RESTORE_MARK = "restored"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def dated(name: str) -> str:
    return f"{name}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def restore_mark() -> str:
    """Differs after every restore."""
    file = Path(settings.DATA_DIR, RESTORE_MARK)
    return file.read_text(encoding="ascii") if file.exists() else ""


def back_up(target: Path, keep_upload: Callable[[Path], object] | None = None) -> None:
    """Whole or not at all, and readable by its owner alone. Play goes on meanwhile.

    With `keep_upload`, which must put each one under `uploads` beside the target, the zip only lists the uploads.
    """
    if connection.vendor == "sqlite" and not (database := database_file()).exists():
        raise ImproperlyConfigured(f"There is nothing to back up: {database} does not exist. Check PADDOCK_DATA_DIR.")
    with _explained(f"the backup {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as scratch:
            draft = Path(scratch, "backup.zip")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                _write(file, Path(scratch), keep_upload)
                flush_file(file)
            draft.replace(target)
        flush_folder(target.parent)


def write_backup(file: IO[bytes]) -> None:
    with _explained("a backup"), TemporaryDirectory(dir=settings.DATA_DIR, prefix=".unfinished-") as scratch:
        _write(file, Path(scratch), None)


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        with connection.wrap_database_errors:
            yield
    except (OSError, Error) as error:
        raise ImproperlyConfigured(f"Cannot write {what}: {first_line(error)}") from None


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split())


def _copy_database(scratch: Path) -> list[Path]:
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(database_file(), timeout=20)) as source:
            source.execute("VACUUM INTO ?", [str(scratch / DATABASE)])
        return [scratch / DATABASE]
    from .postgresql.dumps import dump  # A slow import, which most hosts never need.

    dump(scratch / POSTGRESQL)
    return sorted((scratch / POSTGRESQL).iterdir())


def _write(file: IO[bytes], scratch: Path, keep_upload: Callable[[Path], object] | None) -> None:
    """An image is on disk before any row names it, so listing them after the database was copied misses none."""
    folder, listed = Path(settings.DATA_DIR), []
    with ZipFile(file, "w", strict_timestamps=False) as backup:
        for part in _copy_database(scratch):
            backup.write(part, part.relative_to(scratch).as_posix(), ZIP_DEFLATED)
        if (folder / SECRET_KEY).exists():
            backup.write(folder / SECRET_KEY, SECRET_KEY)
        for upload in sorted(folder.glob(f"{UPLOADS}/*/*")):
            name = upload.relative_to(folder).as_posix()
            with suppress(FileNotFoundError):  # an upload that was refused meanwhile
                if keep_upload:
                    keep_upload(upload)
                    listed.append(name)
                else:
                    backup.write(upload, name)
        # A backup that needs nothing from version 2 can still be restored by a Paddock that knows only the first.
        version = 1 if connection.vendor == "sqlite" and not listed else VERSION
        backup.writestr(MANIFEST, json.dumps({"format": FORMAT, "version": version, UPLOADS: listed}))
