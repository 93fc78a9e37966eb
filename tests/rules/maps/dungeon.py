"""Two rooms and a cell, on a `Board` with sight on. Each square is 50 pixels.

    100      500      900     1300
100  +--------+--------+--------+
     |  hall  D crypt  S  cell  |      D is a shut door, S a secret one, and W a window.
500  +---W----+--------+--------+
"""

from tests.rules.maps.board import Board

DOOR, SECRET_DOOR = {"x": 500, "y": 275}, {"x": 900, "y": 275}
HALL, CRYPT, CELL = (275, 275), (725, 275), (1_125, 275)


class Dungeon(Board):
    def __init__(self, table, *, dark=False, **more):
        super().__init__(table, **more)
        self.walls((250, 500), (100, 500), (100, 100), (1_300, 100), (1_300, 500), (350, 500))
        self.walls((250, 500), (350, 500), kind="window")
        for x, state in ((500, "shut"), (900, "secret")):
            self.do("GM", "edit_walls", add=[(x, 100, x, 250), (x, 250, x, 300, state), (x, 300, x, 500)])
        self.do("GM", "set_sight", on=True, dark=dark)
        self.juniper = self.pony(at=HALL)

    def walls(self, *points, kind="wall"):
        return self.do("GM", "add_walls", points=points, kind=kind)

    def move(self, point, seat="Juniper", who=None, **more):
        return self.do(seat, "move_token", character=who or self.juniper, x=point[0], y=point[1], **more)

    def door(self, state, seat="GM", at=DOOR):
        return self.do(seat, "set_door", state=state, **at)
