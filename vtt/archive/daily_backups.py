"""The backups that a running server makes by itself. They share one folder of uploads, since none ever changes."""

import json
import logging
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock, Timeout

from vtt.campaigns.models import Campaign
from vtt.hosting.backups import MANIFEST, UPLOADS, back_up, backups_folder, dated
from vtt.hosting.flushing import flush_file, flush_folder

logger = logging.getLogger(__name__)

ROUND_SECONDS = 600
DAY = 24 * 60 * 60
ALWAYS_KEPT = 2  # however old, for a server that is started once a week


def folder() -> Path:
    return backups_folder() / "daily"


def kept() -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob("paddock-*.zip"), key=lambda file: file.stat().st_mtime)


def last_failure() -> str:
    file = folder() / "failure"
    return file.read_text(encoding="utf-8") if file.exists() else ""


def back_up_if_due() -> None:
    """Every process asks, and one does it. A failure is tried again in the next round."""
    checked, failure = folder() / "checked", folder() / "failure"
    if not settings.BACKUP_DAYS or not Campaign.with_deleted.exists():
        return
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(Timeout), FileLock(folder() / "lock", blocking=False):
            if not checked.exists() or not 0 <= time.time() - checked.stat().st_mtime < DAY:
                _back_up_if_changed()
                _remove_old()
                failure.unlink(missing_ok=True)
                checked.touch()
    except (ImproperlyConfigured, OSError) as error:
        logger.error("The daily backup failed: %s", error)
        with suppress(OSError):
            failure.write_text(str(error), encoding="utf-8")


def _back_up_if_changed() -> None:
    for unfinished in folder().glob(".unfinished-*"):  # from a server that was stopped meanwhile
        shutil.rmtree(unfinished)
    earlier, draft = kept(), folder() / "draft.zip"
    back_up(draft, keep_upload=_share)
    if earlier and _checksums(earlier[-1]) == _checksums(draft):
        draft.unlink()
    else:
        draft.replace(folder() / f"{dated('paddock')}.zip")
        flush_folder(folder())


def _checksums(backup: Path) -> dict[str, tuple[int, int]]:
    with suppress(BadZipFile), ZipFile(backup) as zip:
        return {each.filename: (each.CRC, each.file_size) for each in zip.infolist()}
    return {}


def _share(upload: Path) -> None:
    """By a hard link, which takes no room, where the file system has them."""
    shared = folder() / upload.relative_to(settings.DATA_DIR)
    if shared.exists() and shared.stat().st_size == upload.stat().st_size:
        return
    shared.parent.mkdir(parents=True, exist_ok=True)
    shared.unlink(missing_ok=True)  # a copy that was cut short
    try:
        os.link(upload, shared)
    except OSError:
        with upload.open("rb") as original, shared.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            flush_file(copy)
    flush_folder(shared.parent)


def _remove_old() -> None:
    for backup in kept()[:-ALWAYS_KEPT]:
        if time.time() - backup.stat().st_mtime >= settings.BACKUP_DAYS * DAY:
            backup.unlink()
    needed: set[str] = set()
    for backup in kept():
        with suppress(BadZipFile), ZipFile(backup) as zip:
            needed.update(json.loads(zip.read(MANIFEST)).get(UPLOADS, ()))
    for upload in list(folder().glob(f"{UPLOADS}/*/*")):
        if upload.relative_to(folder()).as_posix() not in needed:
            upload.unlink()
