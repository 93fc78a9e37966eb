"""The folder that holds the database and the secret key."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from .flushing import flush_file, flush_folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other starting processes waiting while this one sets it up."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "start.lock"):
            yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). Set PADDOCK_DATA_DIR to another folder."
        ) from None


def stored_secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    with locked(folder):
        if not file.exists():
            _write_privately(file, secrets.token_urlsafe(48))
        key = file.read_text(encoding="utf-8").strip()
    if not key:
        raise ImproperlyConfigured(f"{file} is empty. Restore it, or delete it and send everyone a new seat link.")
    return key


def _write_privately(file: Path, text: str) -> None:
    """Whole or not at all, and readable by its owner alone, as temporary files are."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(text)
        flush_file(draft)
    Path(draft.name).replace(file)
    flush_folder(file.parent)
