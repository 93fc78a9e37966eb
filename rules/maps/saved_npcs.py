"""From the library straight onto a map."""

from rules.common.groups import working_in_scene_of
from rules.common.npcs import Headcount, free_names
from rules.engine import GM_ALONE, Draft
from rules.library.listing import Listing
from rules.library.npcs import make_npc

from .commands import MapCommand
from .grids import Coordinate
from .tokens import add_token, block_at


class PlaceSavedNpc(MapCommand):
    listing: int
    x: Coordinate
    y: Coordinate
    count: Headcount = 1
    hidden: bool = False

    def decide(self, table: Draft) -> None:
        map, listing = self.open_map(table), table.find(Listing, self.listing)
        names = free_names(table, map.scene, listing.name, self.count, hidden=self.hidden)
        for name, point in zip(names, block_at(table, map, (self.x, self.y), self.count), strict=True):
            npc = make_npc(table, listing, name, map.scene, hidden=self.hidden)
            add_token(table, map, npc.id, point)
            with working_in_scene_of(table, npc):
                seen = npc.is_in(table) and not table.is_hidden(npc)
                words = f"{'appears' if seen else 'waits unseen'} in “{table.scene_numbered(map.scene).title}”"
                table.note(f"{npc.name} {words}.", npc, to=None if seen else GM_ALONE)
