"""Cuts the fog out of a map. It is cut before a tile is compressed, which would smear covered pixels."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from rules.maps.masks import PATCH, Mask
from vtt.uploads.encoding import BEHIND, encoded

REDUCTIONS = (1, 2, 4)
NEAREST = Image.Resampling.NEAREST


def _stencil(mask: Mask) -> Image.Image:
    return Image.frombytes("1", mask.size, mask.bits, "raw", "1;R")


@lru_cache(maxsize=32)  # A table's players all ask for the same tile at once.
def tile_image(plain: bytes, mask: Mask, reduction: int, *, smeared: bool = False) -> bytes:
    """A JPEG is shrunk as it is decoded, each block of 8 pixels by itself, so no covered pixel spreads."""
    if reduction == 1 and not any(mask.rows):
        return plain
    with Image.open(BytesIO(plain), formats=("JPEG",)) as picture:
        width = picture.width
        drafted = picture.draft(None, (max(1, width // reduction), max(1, picture.height // reduction)))
        scale = round(width / drafted[1][2]) if drafted else 1
        stencil = _stencil(mask).resize((mask.columns * PATCH // scale, len(mask.rows) * PATCH // scale), NEAREST)
        picture.load()
        cut = stencil.crop((0, 0, *picture.size))
        picture.paste(BEHIND, mask=cut)
        if smeared:
            picture.paste(_smear(picture, mask, PATCH // scale), mask=cut)
        return encoded(picture, "jpeg")


def _smear(picture: Image.Image, mask: Mask, patch: int) -> Image.Image:
    """The colours of the uncovered patches, spread over their covered neighbours.

    The edge of sight runs through patches that cannot be sent. Filled like this, they show no steps along it.
    """
    small = picture.reduce(patch).convert("RGBA")
    small.putalpha(ImageChops.invert(_stencil(mask).convert("L")).crop((0, 0, *small.size)))
    smear = Image.new("RGB", small.size, BEHIND)
    for radius in (3, 1, 0):
        spread = small.convert("RGBa").filter(ImageFilter.BoxBlur(radius)).convert("RGBA")
        smear.paste(spread.convert("RGB"), mask=spread.getchannel("A").point(lambda alpha: 255 * (alpha > 8)))
    return smear.resize((small.width * patch, small.height * patch), Image.Resampling.BILINEAR).crop(
        (0, 0, *picture.size)
    )


@lru_cache(maxsize=32)
def fog_image(mask: Mask) -> bytes:
    """The fog alone, a pixel to a patch, for the page to lay over the tiles."""
    picture, file = Image.new("RGBA", mask.size, (*BEHIND, 0)), BytesIO()
    picture.paste((*BEHIND, 255), mask=_stencil(mask))
    picture.save(file, "WEBP", lossless=True, method=0)
    return file.getvalue()


@lru_cache(maxsize=32)  # A stored file never changes.
def thumbnail_image(file: Path) -> bytes:
    with Image.open(file, formats=("JPEG",)) as picture:
        picture.thumbnail((320, 320))
        return encoded(picture, "jpeg")
