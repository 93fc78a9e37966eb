"""Universal VTT files, as Dungeondraft and others export them. Their walls and lights are left."""

import json
from typing import Annotated

from django.core.files import File
from django.core.files.base import ContentFile
from pydantic import AliasPath, Base64Bytes, BaseModel, Field, FiniteFloat, ValidationError

from rules.engine import Refusal
from rules.maps.grids import Grid
from rules.maps.preparing import cell_for

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
MOST_VALUES = 1_000_000  # Parsing stops every other thread, for as long as there are values to make.


class UniversalMap(BaseModel):
    image: Base64Bytes
    across: Annotated[float, Field(ge=1, le=100_000, validation_alias=AliasPath("resolution", "map_size", "x"))]
    origin_x: Annotated[FiniteFloat, Field(validation_alias=AliasPath("resolution", "map_origin", "x"))] = 0
    origin_y: Annotated[FiniteFloat, Field(validation_alias=AliasPath("resolution", "map_origin", "y"))] = 0

    def picture(self, name: str | None) -> "File[bytes]":
        if not self.image:
            raise Refusal("That Universal VTT file has no picture in it. Export it again with its image included.")
        return ContentFile(self.image, name)

    def grid(self, width: int) -> Grid:
        """For the image as stored, which may be smaller than it was exported."""
        cell = cell_for(width, self.across, "square")
        return Grid(shape="square", cell=cell, left=-self.origin_x % 1 * cell, top=-self.origin_y % 1 * cell)


def read(content: bytes) -> UniversalMap:
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal("That file has too many walls and lights to read. Export the map as an image instead.")
    try:
        return UniversalMap.model_validate(json.loads(content))
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"])) or "content"
        raise Refusal(f"That Universal VTT file has no usable “{field}”. Export it again.") from None
    except (ValueError, RecursionError):
        raise Refusal("That is not a Universal VTT file, or it is cut short. Export it again.") from None
