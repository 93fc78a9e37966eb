import hashlib
from functools import cache
from importlib.metadata import entry_points, version
from importlib.util import find_spec
from pathlib import Path


@cache
def _installed_games() -> list[str]:
    """Where each separately installed game is. Settings ask, so none is imported."""
    packages = sorted({each.module.partition(".")[0] for each in entry_points(group="paddock.systems")})
    return [root for spec in map(find_spec, packages) if spec for root in spec.submodule_search_locations or ()]


def installed_folders(name: str) -> list[Path]:
    """The folder of that name in each separately installed game."""
    return [folder for root in _installed_games() if (folder := Path(root, name)).is_dir()]


def build_hash(*folders: Path) -> str:
    """A short name for everything a browser is sent, the same on every computer that runs this version."""
    digest = hashlib.sha256(f"{version('paddock')} {version('django-htmx')}".encode())
    for folder in (*folders, *installed_folders("templates"), *installed_folders("static")):
        for file in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(file.relative_to(folder).as_posix().encode() + b"\0" + file.read_bytes() + b"\0")
    return digest.hexdigest()[:12]
