"""The GM's quick NPCs."""

from rules.common.npcs import NewNpc
from rules.engine import Draft

from .sheet import Creature


class AddNpc(NewNpc):
    """Stats matter only to an NPC who rolls in an opposed check or takes harm."""

    has_stats: bool = False
    stats: Creature = Creature(mind=2, body=2, heart=2)

    def decide(self, table: Draft) -> None:
        self.create(table, self.stats if self.has_stats else None)
