"""Distances in feet, and what the forms assume until someone says otherwise."""

from math import ceil
from typing import Annotated

from pydantic import Field

FURTHEST = 10_000
Feet = Annotated[int, Field(ge=0, le=FURTHEST)]

USUAL_RANGE = 20
USUAL_BLAST_DISTANCE = 5
BAND_WIDTH = 5


def increments_beyond_first(distance: int, increment: int) -> int:
    """Both a shot's range steps and a blast's band."""
    return max(0, ceil(distance / increment) - 1)
