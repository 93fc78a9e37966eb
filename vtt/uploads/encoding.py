"""From a stranger's file to pixels that Paddock wrote itself: upright, in sRGB, with nothing else attached."""

from contextlib import suppress
from io import BytesIO
from math import sqrt
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from rules.engine import Refusal
from rules.images import LONGEST_SIDE, MOST_PIXELS, Format, Size

MOST_MEGAPIXELS = 100
BEHIND = (14, 11, 26)  # shows through what was transparent, in a format with no transparency

Image.MAX_IMAGE_PIXELS = None  # `decoded` holds the limit, and can say what it is


def decoded(file: IO[bytes], size: Size) -> Image.Image:
    try:
        picture = Image.open(file, formats=("PNG", "JPEG", "WEBP"))
        if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
            raise Refusal(
                f"That image is {picture.width:,} × {picture.height:,} pixels. The limit is {MOST_MEGAPIXELS} "
                "megapixels, such as 10,000 × 10,000."
            )
        picture.draft(None, _fitting(picture, size))
        _turn_upright(picture)
        return _in_srgb(shrunk(_in_plain_mode(picture), size), picture.info.get("icc_profile"))
    except UnidentifiedImageError:
        raise Refusal("That file is not a PNG, JPEG or WebP image.") from None
    except (OSError, SyntaxError, ValueError):  # Pillow's words for a broken file
        raise Refusal("That image is damaged or cut short. Save it again and retry.") from None


def _turn_upright(picture: Image.Image) -> None:
    """Pillow writes the other tags out again, and fails on any of the wrong type."""
    exif = picture.getexif()
    for tag in set(exif) - {ExifTags.Base.Orientation}:
        del exif[tag]
    ImageOps.exif_transpose(picture, in_place=True)


def _in_plain_mode(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # converting alone would clip it to white
        picture = picture.point(lambda grey: grey / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):  # a profile that is broken, or for inks or greys, is dropped
            ImageCms.profileToProfile(picture, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    picture.info = {}
    return picture


def _fitting(picture: Image.Image, size: Size) -> tuple[int, int]:
    width, height = picture.size
    scale = min(1, LONGEST_SIDE[size] / max(width, height), sqrt(MOST_PIXELS / (width * height)))
    return max(1, int(width * scale + 1e-6)), max(1, int(height * scale + 1e-6))


def shrunk(picture: Image.Image, size: Size) -> Image.Image:
    """The full size is averaged with no filter that reaches further, so a map's pixel says nothing of the next."""
    fit = _fitting(picture, size)
    if fit == picture.size:
        return picture
    return picture.resize(fit, Image.Resampling.BOX if size == "full" else Image.Resampling.LANCZOS)


def encoded(picture: Image.Image, format: Format) -> bytes:
    """A JPEG is written without subsampling, so each block 8 pixels square depends on no other. Fog relies on it."""
    file = BytesIO()
    if format == "webp":
        picture.save(file, "WEBP", quality=85, method=2)
    else:
        flat = Image.new("RGB", picture.size, BEHIND)
        flat.paste(picture, mask=picture if picture.mode == "RGBA" else None)
        flat.save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue()
