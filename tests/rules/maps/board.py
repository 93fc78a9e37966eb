"""A map of 40 by 30 squares, each 50 pixels and 5 feet, for a `Sandbox` or a `Stage`."""

from rules.engine import Character
from rules.images import Image
from rules.maps.measuring import map_of, token_of

IMAGE = Image(stem="5" * 32, name="cellar.png", width=2_000, height=1_500, sizes=("full",), format="jpeg")


class Board:
    def __init__(self, table, *, covered=False, scene=None):
        self.table, self.scene = table, scene or table.table.scene_id
        grid = {"shape": "square", "cell": 50}
        table.do("GM", "set_map", scene=self.scene, image=IMAGE.model_dump(), grid=grid, covered=covered)
        self.id = self.map.id

    @property
    def map(self):
        return map_of(self.table.table, self.scene)

    def do(self, seat, command, **fields):
        return self.table.do(seat, command, map=self.id, **fields)

    def pony(self, seat="Juniper", at=None):
        pony = next(each for each in self.table.table.party if each.seat == self.table.seat(seat).id)
        return self.place(pony, at) if at else pony

    def npc(self, name, at, **fields):
        npc = self.table.arrange(lambda table: table.add(Character, name=name, npc=True, scene=self.scene, **fields))
        return self.place(npc, at)

    def place(self, character, at):
        self.do("GM", "place_tokens", characters=[character], x=at[0], y=at[1])
        return character

    def fog(self, corner, opposite, *, covered=True):
        self.do("GM", "paint_fog", covered=covered, shape="box", points=[corner, opposite])

    def point(self, character, seat="GM"):
        token = token_of(self.table.view(seat), self.id, character)
        return token and token.point
