"""Fog that the GM paints and lifts."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine import Draft, Refusal

from .commands import MapCommand
from .entities import Fog, Map, Path, mask_of
from .masks import PATCH, Mask, box, spans_in_stroke, stroke

MOST_SPANS = 8_000  # in one stroke; the page sends a larger one in pieces


def lay_fog(table: Draft, map: Map, mask: Mask) -> None:
    fields = {"columns": mask.columns, "rows": len(mask.rows), "patches": mask.packed}
    if fog := table.children(Fog, map.id):
        table.update(fog[0], **fields)
    else:
        table.add(Fog, map=map.id, **fields)


class PaintFog(MapCommand):
    """A box goes from the first point to the last."""

    covered: bool
    shape: Literal["box", "brush"]
    points: Path
    radius: Annotated[int, Field(ge=PATCH, le=1_000)] = 40

    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        if self.shape == "brush" and spans_in_stroke(self.points, self.radius) > MOST_SPANS:
            raise Refusal("That stroke is too long for a brush that wide. Paint it in parts.")
        spans = box(self.points[0], self.points[-1]) if self.shape == "box" else stroke(self.points, self.radius)
        lay_fog(table, map, mask_of(table, map.id).painted(spans, covered=self.covered))


class FillFog(MapCommand):
    covered: bool

    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        lay_fog(table, map, Mask.filled(map.width, map.height, covered=self.covered))
