"""Walls and sight. The twins differ in all that is behind the crypt's far wall, and in whether it has a door."""

from functools import partial

from rules.maps.sight.entities import Layout
from tests.rules.maps.board import IMAGE
from tests.rules.maps.dungeon import CELL, CRYPT, DOOR, Dungeon
from tests.scenarios import Case, scenario

behind_walls = partial(scenario, "roleplaying_is_magic")


class Barrow(Dungeon):
    def __init__(self, table, *, dark=False):
        super().__init__(table, dark=dark)
        secret = table.secret
        self.do("GM", "edit_walls", add=[(900, 250, 900, 300, secret("secret", "wall"))])
        self.walls((900, secret(150, 400)), (1_100, secret(200, 450)), (1_300, 300), kind=secret("wall", "locked"))
        self.do("GM", "place_light", x=secret(1_000, 1_200), y=300, radius=secret(20, 60))
        self.ghoul = self.npc("Ghoul", CRYPT)
        self.sleeper = self.npc(secret("Wight", "Lich"), secret(CELL, (1_225, 425)))
        self.do("GM", "draw_on_map", points=[(200, 200), secret((1_000, 150), (1_200, 400))])
        table.do("GM", "set_senses", character=self.juniper, light=40)
        self.move((475, 275))

    def case(self, seat, **fields):
        tokens = [f"maps/dialogs/token/{self.id}/{each.id}" for each in (self.juniper, self.ghoul, self.sleeper)]
        gms = [f"maps/dialogs/gm/map/{self.scene}", f"maps/dialogs/gm/door/{self.id}/{DOOR['x']}/{DOOR['y']}"]
        return Case(seat, dialogs=[*tokens, *gms, f"maps/dialogs/gm/walls/{self.id}"], **fields)

    def on_map(self, seat, **fields):
        return self.case(seat, map=self.id, **fields)


@behind_walls("set_map")
def with_walls(table):
    board = Barrow(table)
    unseen = table.secret([], [(1_000, 100, 1_000, 300, "shut"), (1_500, 100, 1_500, 300)])
    layout = Layout(segments=[*unseen, (800, 0, 800, 900), (800, 900, 800, 1_500, "shut")], sight=True)
    return board.case("GM", scene=board.scene, image=IMAGE.model_dump(), layout=layout.model_dump())


@behind_walls("set_door")
def opened_on_a_ghoul(table):
    return Barrow(table, dark=True).on_map("Juniper", state="open", **DOOR)


@behind_walls("set_door")
def locked_in_secret(table):
    return Barrow(table).on_map("GM", state=table.secret("locked", "shut"), **DOOR)


@behind_walls("move_token")
def through_a_doorway(table):
    board = Barrow(table)
    board.door("open")
    return board.on_map("Juniper", character=board.juniper, x=825, y=425, via=[(575, 275)])


@behind_walls("move_token")
def npc_round_a_corner(table):
    board = Barrow(table)
    board.move((275, 275))
    board.door("open")
    return board.on_map("GM", character=board.ghoul, x=table.secret(525, 625), y=table.secret(125, 475))


@behind_walls("add_walls")
def an_unseen_run(table):
    return Barrow(table).on_map("GM", points=[(950, 150), table.secret((1_000, 400), (1_250, 150))])


@behind_walls("box_room")
def an_unseen_closet(table):
    return Barrow(table).on_map("GM", corner=(1_300, 100), opposite=table.secret((1_200, 200), (1_000, 400)))


@behind_walls("set_stretch")
def an_unseen_back_door(table):
    return Barrow(table).on_map("GM", start=(1_300, 200), end=(1_300, 250), kind=table.secret("locked", None))


@behind_walls("edit_walls")
def a_wall_knocked_through(table):
    return Barrow(table).on_map("GM", erase=[(500, 100, 500, 250)], add=[(500, 300, 500, 500, "window")])


@behind_walls("move_corner")
def a_corner(table):
    return Barrow(table).on_map("GM", at=(100, 100), to=(50, 50))


@behind_walls("place_light")
def a_brazier(table):
    return Barrow(table, dark=True).on_map("GM", x=150, y=450, radius=3, unit="m")


@behind_walls("erase_light")
def an_unseen_light(table):
    return Barrow(table, dark=True).on_map("GM", x=table.secret(1_000, 1_200), y=300)


@behind_walls("erase_all_walls")
def every_wall(table):
    return Case("GM", map=Dungeon(table).id)


@behind_walls("undo_wall_edit")
def the_last_edit(table):
    return Barrow(table).on_map("GM")


@behind_walls("set_sight")
def darkness(table):
    return Barrow(table).on_map("GM", on=True, dark=True)


@behind_walls("set_senses")
def darksight(table):
    board = Barrow(table, dark=True)
    return board.case("GM", character=board.juniper, darksight=15)


@behind_walls("switch_light")
def put_out(table):
    board = Barrow(table, dark=True)
    return board.case("Juniper", character=board.juniper, lit=False)


@behind_walls("reveal_room")
def the_crypt(table):
    return Barrow(table).on_map("GM", x=CRYPT[0], y=CRYPT[1])


@behind_walls("forget_explored")
def forgotten(table):
    board = Barrow(table)
    board.door("open")
    board.door("shut")
    return board.on_map("GM")
