"""Cuts the fog out of a map. It is cut first, so that shrinking and compressing have no covered pixel to smear."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image

from rules.maps.masks import PATCH, Mask
from rules.maps.tiles import Tile
from vtt.uploads.encoding import BEHIND, encoded

REDUCTIONS = (1, 2, 4)


@lru_cache(maxsize=2)  # up to 64 MB each
def _whole(file: Path) -> Image.Image:
    with Image.open(file, formats=("JPEG",)) as picture:
        return picture.convert("RGB")


def _stencil(mask: Mask) -> Image.Image:
    return Image.frombytes("1", mask.size, mask.bits, "raw", "1;R")


@lru_cache(maxsize=200)
def tile_image(file: Path, tile: Tile, reduction: int) -> bytes:
    picture = _whole(file).crop((tile.left, tile.top, tile.left + tile.width, tile.top + tile.height))
    stencil = _stencil(tile.mask)
    stencil = stencil.resize((stencil.width * PATCH, stencil.height * PATCH), Image.Resampling.NEAREST)
    picture.paste(BEHIND, mask=stencil.crop((0, 0, *picture.size)))
    picture.info = {}
    return encoded(picture.reduce(reduction), "jpeg")


def fog_image(mask: Mask) -> bytes:
    """The fog alone, a pixel to a patch, for the page to lay over the tiles."""
    picture, file = Image.new("RGBA", mask.size, (*BEHIND, 0)), BytesIO()
    picture.paste((*BEHIND, 255), mask=_stencil(mask))
    picture.save(file, "WEBP", lossless=True, method=0)
    return file.getvalue()
