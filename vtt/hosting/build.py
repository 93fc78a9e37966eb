import hashlib
from importlib.metadata import version
from pathlib import Path


def build_hash(*folders: Path) -> str:
    """A short name for everything a browser is sent, the same on every computer that runs this version."""
    digest = hashlib.sha256(f"{version('paddock')} {version('django-htmx')}".encode())
    for folder in folders:
        for file in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(file.relative_to(folder).as_posix().encode() + b"\0" + file.read_bytes() + b"\0")
    return digest.hexdigest()[:12]
