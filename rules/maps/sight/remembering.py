"""After each change to a map, the party remembers the ground, the doors and the NPCs that it saw."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.engine import Draft, Entity, Reader, Scene
from rules.engine.commands import SETTLERS

from ..commands import MapCommand
from ..entities import Fog, Map, Token
from ..measuring import map_of, tokens_on
from .entities import Door, Explored, Light, Senses, Sight, Walls
from .obstacles import barriers_of
from .vision import explored_with, in_sight_now, sight_of

if TYPE_CHECKING:
    from .outlines import Area

CHANGES_SIGHT: frozenset[type[Entity]] = frozenset({Map, Fog, Token, Sight, Walls, Door, Light, Senses})


def explore(table: Draft, map: int, areas: Iterable["Area"]) -> None:
    rows = {(row.left, row.top): row for row in table.children(Explored, map)}
    for chunk, outline in explored_with({chunk: row.outline for chunk, row in rows.items()}, areas).items():
        if chunk not in rows:
            table.add(Explored, map=map, left=chunk[0], top=chunk[1], outline=outline)
        elif outline != rows[chunk].outline:
            table.update(rows[chunk], outline=outline)


def remember(table: Draft, map: int, moment: Reader) -> None:
    """What was in sight at one moment: in the draft, or in the snapshot before it. Nothing, on a map not in play."""
    row = moment.get(Map, map)
    if not (row and row.shown and sight_of(moment, map) and moment.scene_numbered(row.scene).status == "live"):
        return
    vision, doors = in_sight_now(moment, map), barriers_of(moment, map, windows=False).doors
    explore(table, map, vision.areas)
    for door in (doors[place] for place in vision.doors):
        if (now := table.get(Door, door.id)) and now.seen_as != door.looks:
            table.update(now, seen_as=door.looks)
    strangers = {each.id for each in moment.cast_of(row.scene) if each.npc and each.revealed_in != row.scene}
    for token in tokens_on(moment, row) if strangers else ():
        if token.character in strangers and not moment.character(token.character).hidden and vision.holds(token.point):
            table.update(table.character(token.character), revealed_in=row.scene)


def remember_what_is_seen(table: Draft) -> None:
    """A game action stores none of this, or its retcon would clash with every later move.

    What such an action brings into sight shows at once all the same, and is stored by the next change to the map.
    """
    if table.undoable or not table.has_written(CHANGES_SIGHT):
        return
    for scene in table.children(Scene, "live"):
        if (map := map_of(table, scene)) and sight_of(table, map.id):
            remember(table, map.id, table.before)
            remember(table, map.id, table)


SETTLERS.append(remember_what_is_seen)


def forget(table: Draft, map: int) -> None:
    for row in table.children(Explored, map):
        table.delete(row)
    for door in table.children(Door, map):
        if door.seen_as:
            table.update(door, seen_as=None)


class ForgetExplored(MapCommand):
    """All but what is in sight now becomes unknown again."""

    def decide(self, table: Draft) -> None:
        forget(table, self.open_map(table).id)
