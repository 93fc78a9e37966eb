"""How a row refers to an uploaded image. `vtt.uploads` holds the files."""

from hashlib import sha256
from typing import Annotated, Literal

from pydantic import Field

from rules.engine import Line, Record

Size = Literal["small", "medium", "full"]
Format = Literal["webp", "jpeg"]

LONGEST_SIDE: dict[Size, int] = {"small": 256, "medium": 1_600, "full": 8_192}  # some phones fail above the last
MOST_PIXELS = 4_096**2

Side = Annotated[int, Field(ge=1, le=LONGEST_SIDE["full"])]


class Image(Record):
    stem: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]  # never sent to a page, where it could be put in a command
    name: Line  # as the file was called on the uploader's device
    width: Side  # of the largest size
    height: Side
    sizes: Annotated[tuple[Size, ...], Field(min_length=1, max_length=3)]  # smallest first
    format: Format = "webp"

    def file(self, size: Size) -> str:
        """The file of that size, or the largest that there is."""
        return f"{self.stem}-{size if size in self.sizes else self.sizes[-1]}.{self.format}"

    @property
    def files(self) -> list[str]:
        return [self.file(size) for size in self.sizes]

    @property
    def version(self) -> str:
        """For addresses: it changes with the image, and does not give the stem away."""
        return sha256(self.stem.encode()).hexdigest()[:12]
