"""A look as an SVG image, and the address that serves it."""

from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

from rules.looks import Look
from vtt.templating import template, template_names, url

from .colours import OF_PART, colours_of, mix

ART = "portraits/art/"


@lru_cache(500)
def drawn(look: Look) -> str:
    return " ".join(template(f"{ART}portrait.svg").render(look=look, mix=mix, **colours_of(look)).split())


@cache
def art_version() -> str:
    """Changes with the art, so that browsers may keep an image for good."""
    files = [Path(str(template(name).filename)) for name in sorted(template_names()) if name.startswith(ART)]
    return f"{crc32(b''.join(file.read_bytes() for file in files) + repr(OF_PART).encode()):x}"


@cache
def _pattern() -> str:
    """Reversed once, since a map has many tokens."""
    return f"{url('drawn_portrait', 'CODE')}?v={art_version()}"


def address(code: str) -> str:
    return code.join(_pattern().rsplit("CODE", 1))
