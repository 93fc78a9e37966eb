"""Each map's image, cut once into tiles with no fog on them, so that serving a tile never decodes a whole map.

A map's tiles are one zip under `tiles/` in the data folder. It is only a cache: it is in no backup, export or quota,
and one that is missing or damaged is cut again.
"""

import logging
import secrets
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from PIL import Image as Pillow

from rules.engine import Entity
from rules.images import Image
from rules.maps.entities import Map
from rules.maps.tiles import SIDE
from vtt.uploads import storage
from vtt.uploads.encoding import encoded
from vtt.uploads.memory import release_freed_memory
from vtt.uploads.slots import WorkSlots

logger = logging.getLogger(__name__)

RECUTTING = WorkSlots(1)  # not the uploads' queue, so that no table waits for another's upload


def root() -> Path:
    return Path(settings.DATA_DIR, "tiles")


def folder(campaign: int) -> Path:
    return root() / str(campaign)


def _file(campaign: int, image: Image) -> Path:
    return folder(campaign) / f"{image.stem}.zip"


def _name(left: int, top: int) -> str:
    return f"{left}-{top}.jpeg"


def plain_tile(campaign: int, image: Image, left: int, top: int, rows: Iterable[Entity]) -> bytes:
    """A JPEG. Raises `OSError` if the image is lost, and `KeyError` if it has no such tile."""
    if tile := _cached(campaign, image, left, top):
        return tile
    with RECUTTING.take():  # A table's pages all ask at once. The first cuts, and the others find it done.
        return _cached(campaign, image, left, top) or cut(campaign, image, rows)[_name(left, top)]


def _cached(campaign: int, image: Image, left: int, top: int) -> bytes | None:
    try:
        with ZipFile(_file(campaign, image)) as tiles:
            return tiles.read(_name(left, top))
    except (OSError, EOFError, BadZipFile):
        return None


def cut(campaign: int, image: Image, rows: Iterable[Entity]) -> Mapping[str, bytes]:
    """Also drops the tiles of images that no map among `rows` uses. With a full disk, maps are slow but still show."""
    tiles = {}
    with closing(Pillow.open(storage.folder(campaign) / image.file("full"), formats=("JPEG",))) as whole:
        for top in range(0, whole.height, SIDE):
            for left in range(0, whole.width, SIDE):
                box = left, top, min(left + SIDE, whole.width), min(top + SIDE, whole.height)
                tiles[_name(left, top)] = encoded(whole.crop(box), "jpeg")
    release_freed_memory()
    used = {row.image.stem for row in rows if isinstance(row, Map) and row.image}
    try:
        _store(_file(campaign, image), tiles, used)
    except OSError as error:
        logger.warning("A map's tiles could not be cached: %s", error)
    return tiles


def _store(file: Path, tiles: Mapping[str, bytes], used: set[str]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    for other in file.parent.iterdir():
        if other.name.partition(".")[0] not in used:
            with suppress(OSError):
                other.unlink()
    draft = file.with_suffix(f".{secrets.token_hex(4)}")
    try:
        with ZipFile(draft, "x") as archive:
            for name, content in tiles.items():
                archive.writestr(name, content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
