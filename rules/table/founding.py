"""A campaign's first commits."""

from rules.common.scenes import add_scene
from rules.engine import Command, Draft, Name, Seat

SAMPLE_PLAYERS = ("Juniper", "Star", "Star Petal")


class Found(Command):
    sender = "server"
    undoable = False

    gm: Name
    account: int | None = None

    def decide(self, table: Draft) -> None:
        table.add(Seat, name=self.gm, role="gm", owner=True, account=self.account)
        table.update(table.campaign, scene=add_scene(table, "Opening scene", status="live").id)
        for listing in table.system.starting_library:
            table.put(listing)


class SetUpSample(Command):
    sender = "server"
    undoable = False

    seated: bool = True  # otherwise its characters wait for whoever is invited

    def decide(self, table: Draft) -> None:
        players = [
            table.add(Seat, name=name, role="player", colour=colour) for colour, name in enumerate(SAMPLE_PLAYERS, 1)
        ]
        onlooker = table.add(Seat, name="Onlooker", role="spectator", colour=len(players) + 1)
        table.system.sample(table, players)
        if not self.seated:
            for character in table.whole_party:
                table.update(character, seat=None)
            for seat in (*players, onlooker):
                table.delete(seat)
