"""What every command on a map has in common."""

from rules.engine import Command, Draft, Refusal
from rules.engine.reader import missing

from .entities import Map


class MapCommand(Command):
    """Not a game action: a retcon leaves the map alone, and the log is not filled with steps and strokes."""

    undoable = False

    map: int

    def open_map(self, table: Draft) -> Map:
        map = table.find(Map, self.map)
        if table.is_gm:
            return map
        scene = table.scene
        if not map.is_out_in(scene.id):
            raise missing(Map)
        if scene.held:
            raise Refusal("Your group is on hold while the story is elsewhere.")
        return map
