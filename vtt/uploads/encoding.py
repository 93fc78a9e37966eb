"""From plain pixels to the files that Paddock stores and serves."""

from io import BytesIO
from math import sqrt

from PIL import Image

from rules.images import LONGEST_SIDE, MOST_PIXELS, Format, Size

BEHIND = (14, 11, 26)  # shows through what was transparent, in a format with no transparency
MOST_TRANSPARENT_PIXELS = 8_000_000  # WebP takes up to 30 bytes a pixel to encode transparency


def fitting(width: int, height: int, longest_side: int, most_pixels: int = MOST_PIXELS) -> tuple[int, int]:
    scale = min(1, longest_side / max(width, height), sqrt(most_pixels / (width * height)))
    return max(1, int(width * scale + 1e-6)), max(1, int(height * scale + 1e-6))


def shrunk(picture: Image.Image, size: Size) -> Image.Image:
    fit = fitting(*picture.size, LONGEST_SIDE[size])
    return picture if fit == picture.size else picture.resize(fit, Image.Resampling.LANCZOS)


def encodable(picture: Image.Image, format: Format) -> Image.Image:
    if format != "webp" or picture.mode != "RGBA":
        return picture
    if picture.getchannel("A").getextrema()[0] == 255:
        return picture.convert("RGB")
    fit = fitting(*picture.size, LONGEST_SIDE["full"], MOST_TRANSPARENT_PIXELS)
    return picture if fit == picture.size else picture.resize(fit, Image.Resampling.BOX)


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
