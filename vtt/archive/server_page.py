"""The host's page: the version, disk use and backups."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.views.decorators.http import require_POST, require_safe

from vtt.accounts.views import host_only
from vtt.hosting.backups import UPLOADS, backups_folder, database_file, dated, write_backup
from vtt.maps import tile_cache

from . import daily_backups
from .sending import zip_download


@require_safe
@host_only
def server_page(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
@host_only
def download_backup(request: HttpRequest) -> HttpResponseBase:
    try:
        return zip_download(dated("paddock"), "zip", write_backup)
    except ImproperlyConfigured as problem:
        return _page(request, str(problem))


def _page(request: HttpRequest, refusal: str = "") -> HttpResponse:
    home, counted = Path(settings.DATA_DIR), set[tuple[int, int]]()
    sizes = {
        "Database": _database_size(),
        "Uploads": _folder_size(home / UPLOADS, counted),
        "Map tile cache": _folder_size(tile_cache.root(), counted),
        "Backups": _folder_size(backups_folder(), counted),
        "Free": shutil.disk_usage(home).free,
    }
    made = [file.stat().st_mtime for file in (*backups_folder().glob("*.zip"), *daily_backups.kept())]
    context = {
        "version": version("paddock"),
        "folder": home,
        "sizes": {name: filesizeformat(size) for name, size in sizes.items()},
        "last_backup": datetime.fromtimestamp(max(made), UTC) if made else None,
        "days": settings.BACKUP_DAYS,
        "failure": daily_backups.last_failure(),
        "refusal": refusal,
    }
    return render(request, "archive/server.html", context, status=500 if refusal else 200)


def _database_size() -> int:
    if connection.vendor == "sqlite":
        return sum(file.stat().st_size for end in ("", "-wal") if (file := Path(f"{database_file()}{end}")).exists())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _folder_size(folder: Path, counted: set[tuple[int, int]]) -> int:
    """Adds to `counted`, so that an upload which backups link to counts once."""
    size = 0
    for file in folder.rglob("*"):
        with suppress(FileNotFoundError):
            status = file.stat()
            if file.is_file() and (status.st_dev, status.st_ino) not in counted:
                counted.add((status.st_dev, status.st_ino))
                size += status.st_size
    return size
