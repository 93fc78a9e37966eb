"""Giving a scene a map, and fitting its grid."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules.engine import Command, Draft, Entity, Refusal, Scene
from rules.images import Image
from rules.story.deleting import REMOVERS
from rules.story.preparation import COPIERS

from .commands import MapCommand
from .entities import Blast, Drawing, Fog, Map
from .grids import SMALLEST_CELL, Grid, Offset, Scale, Shape, Unit, column_width
from .masks import Mask
from .measuring import map_of, token_of, tokens_on
from .painting import lay_fog
from .tokens import add_token


def cell_for(width: int, across: float, shape: Shape) -> float:
    cell = width / (across * column_width(shape))
    if cell < SMALLEST_CELL:
        raise Refusal(f"That grid is too fine for this image: at most {width // SMALLEST_CELL:,} cells fit across it.")
    return cell


def remove(table: Draft, map: Map) -> None:
    marks = [row for kind in (Fog, Drawing, Blast) for row in table.children(kind, map.id)]
    departed = (token_of(table, map, character) for character in (*table.whole_party, *table.retired))
    for row in (*tokens_on(table, map), *filter(None, departed), *marks, map):
        table.delete(row)


def copy_map(table: Draft, scene: Scene, copies: Mapping[int, int]) -> None:
    """For a duplicated scene. `copies` gives the id of each copy by its original's."""

    def copy(row: Entity, **changes: object) -> int:
        return table.add(type(row), **{name: value for name, value in row if name != "id"} | changes).id

    if map := map_of(table, scene):
        twin = copy(map, scene=copies[scene.id])
        for row in (*table.children(Fog, map.id), *table.children(Drawing, map.id)):
            copy(row, map=twin)
        for token in tokens_on(table, map):
            copy(token, map=twin, character=copies.get(token.character, token.character))


def remove_map_of(table: Draft, scene: Scene) -> None:
    if map := map_of(table, scene):
        remove(table, map)


COPIERS.append(copy_map)
REMOVERS.append(remove_map_of)


class SetMap(Command):
    """In place of another map, it keeps the tokens, and whatever of the grid and scale it does not bring itself."""

    undoable = False

    scene: int
    image: Image
    grid: Grid | None = None
    covered: bool = True

    def decide(self, table: Draft) -> None:
        image, old = self.image, map_of(table, table.scene_numbered(self.scene))
        tokens = tokens_on(table, old) if old else []
        grid, stretch = Grid(), image.width / old.width if old else 1
        if old:
            cell = max(SMALLEST_CELL, old.grid.cell * stretch)
            grid = old.grid.but(cell=cell, left=old.grid.left * stretch, top=old.grid.top * stretch)
            remove(table, old)
        if self.grid:
            grid = grid.but(**self.grid.model_dump(exclude_unset=True))
        facts = {"image": image, "version": image.version, "width": image.width, "height": image.height}
        map = table.add(Map, scene=self.scene, grid=grid, shown=old.shown if old else True, **facts)
        lay_fog(table, map, Mask.filled(map.width, map.height, covered=self.covered))
        for token in tokens:
            point = round(token.x * stretch), round(token.y * stretch)
            add_token(table, map, token.character, point, token.size)


class SetGrid(MapCommand):
    shape: Shape
    across: Annotated[float, Field(ge=1, le=1_000)]
    left: Offset = 0
    top: Offset = 0
    scale: Scale
    unit: Unit = "ft"

    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        cell = cell_for(map.width, self.across, self.shape)
        table.update(map, grid=Grid(cell=cell, **self.model_dump(exclude={"map", "across"})))


class ShowMap(MapCommand):
    shown: bool

    def decide(self, table: Draft) -> None:
        table.update(self.open_map(table), shown=self.shown)


class RemoveMap(MapCommand):
    def decide(self, table: Draft) -> None:
        remove(table, self.open_map(table))
