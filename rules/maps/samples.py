"""Maps that come with a game's sample."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from rules.engine import Character, Draft, Scene
from rules.images import Image

from .entities import Map
from .grids import Grid, Point
from .preparing import put_map
from .sight.entities import Lamp, Layout, Segment
from .tokens import add_token

CELL = 64  # pixels

Place = tuple[float, float]  # in cells


def pixel_of(place: Place) -> Point:
    return round(place[0] * CELL), round(place[1] * CELL)


class SampleMap(NamedTuple):
    """Its picture is the static file `systems/<game>/<file>`: a JPEG with `CELL` pixels to a square.

    The server copies that among a new sample's uploads, after which it is a map like any other.
    """

    file: str
    across: int
    down: int
    walls: tuple[tuple[Place, ...], ...] = ()  # each a line through these places
    doors: tuple[tuple[Place, Place], ...] = ()
    lamps: tuple[tuple[Place, int, str], ...] = ()  # with a radius in feet and a colour
    sight: bool = False  # whether the walls hide what is behind them
    dark: bool = False

    @property
    def image(self) -> Image:
        stem, (width, height) = sha256(self.file.encode()).hexdigest()[:32], pixel_of((self.across, self.down))
        return Image(stem=stem, name=self.file, width=width, height=height, sizes=("full",), format="jpeg")

    @property
    def layout(self) -> Layout:
        walls = [Segment(*pixel_of(one), *pixel_of(other)) for wall in self.walls for one, other in pairwise(wall)]
        doors = [Segment(*pixel_of(one), *pixel_of(other), "shut") for one, other in self.doors]
        lamps = [Lamp(x=pixel_of(at)[0], y=pixel_of(at)[1], radius=feet, colour=tint) for at, feet, tint in self.lamps]
        return Layout(segments=(*walls, *doors), lights=tuple(lamps), sight=self.sight, dark=self.dark)

    def lay(self, table: Draft, scene: Scene, tokens: Iterable[tuple[Character, Place]]) -> Map:
        """Each token stands in the square of that column and row, counted from 0."""
        map = put_map(table, scene.id, self.image, Grid(shape="square", cell=CELL), covered=False, layout=self.layout)
        for character, (column, row) in tokens:
            add_token(table, map, character.id, pixel_of((column + 0.5, row + 0.5)))
        return map
