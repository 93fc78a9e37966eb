"""Maps. Each is played over a board whose fog, and whose hidden token, differ in secret."""

from functools import partial

from rules.maps.entities import Drawing
from tests.rules.maps.board import IMAGE, Board
from tests.scenarios import Case, scenario

on_a_map = partial(scenario, "roleplaying_is_magic")


class Cellar(Board):
    def __init__(self, table):
        super().__init__(table)
        self.fog((1_000, 0), (2_000, 1_500))
        self.juniper = self.pony(at=(100, 100))
        self.guard = self.npc("Guard", (300, 100))
        self.hidden = self.npc(table.secret("Shade", "Wisp"), table.secret((500, 500), (700, 200)), hidden=True)
        self.fogged = self.npc("Sleeper", table.secret((1_200, 500), (1_700, 900)))
        self.do("GM", "draw_on_map", points=[(900, 50), table.secret((1_100, 50), (1_500, 700))])
        self.do("GM", "mark_blast", x=600, y=400, radius=150, band=50)

    def case(self, seat, **fields):
        tokens = [f"maps/dialogs/token/{self.id}/{each.id}" for each in (self.juniper, self.guard, self.hidden)]
        dialogs = [*tokens, "maps/dialogs/blast", f"maps/dialogs/more/{self.id}", f"maps/dialogs/gm/map/{self.scene}"]
        return Case(seat, map=self.id, dialogs=dialogs, **fields)


@on_a_map("set_map")
def first_map(table):
    return Case("GM", scene=table.table.scene_id, image=IMAGE.but(name=table.secret("lair", "trap")).model_dump())


@on_a_map("set_map")
def another_image(table):
    return Case("GM", scene=Cellar(table).scene, image=IMAGE.but(stem="6" * 32, width=1_000).model_dump())


@on_a_map("set_grid")
def hexes(table):
    return Cellar(table).case("GM", shape="hex_columns", across="22.5", scale="1.5", unit="m")


@on_a_map("show_map")
def put_away(table):
    return Cellar(table).case("GM", shown=False)


@on_a_map("remove_map")
def removed(table):
    return Cellar(table).case("GM")


@on_a_map("fly_token")
def takes_off(table):
    board = Cellar(table)
    return board.case("Juniper", character=board.juniper, by=2)


@on_a_map("set_side")
def changes_sides(table):
    board = Cellar(table)
    dialogs = [f"maps/dialogs/token/{board.id}/{board.guard.id}", f"maps/dialogs/nearby/{board.id}"]
    return Case("GM", character=board.guard, side="friend", whole_mob=True, dialogs=dialogs)


@on_a_map("place_tokens")
def own_token(table):
    board = Cellar(table)
    return board.case("Star", characters=[board.pony("Star")], x=200, y=200)


@on_a_map("move_token")
def own_token_in_the_open(table):
    board = Cellar(table)
    return board.case("Juniper", character=board.juniper, x=400, y=400)


@on_a_map("move_token")
def own_token_into_the_fog(table):
    board = Cellar(table)
    return board.case("Juniper", character=board.juniper, x=table.secret(1_100, 1_900), y=400, insiders=["Juniper"])


@on_a_map("move_token")
def hidden_token(table):
    board = Cellar(table)
    return board.case("GM", character=board.hidden, x=table.secret(100, 800), y=400)


@on_a_map("move_token")
def npc_into_the_fog(table):
    board = Cellar(table)
    return board.case("GM", character=board.guard, x=table.secret(1_100, 1_900), y=400)


@on_a_map("move_token")
def npc_out_of_the_fog(table):
    board = Cellar(table)
    return board.case("GM", character=board.fogged, x=800, y=400)


@on_a_map("move_tokens")
def together(table):
    board = Cellar(table)
    lurking = {"character": board.hidden.id, "x": table.secret(100, 800), "y": 400}
    return board.case("GM", moves=[{"character": board.guard.id, "x": 400, "y": 400, "via": [(300, 400)]}, lurking])


@on_a_map("edit_token")
def larger(table):
    board = Cellar(table)
    return board.case("GM", character=board.hidden, size=table.secret(2, 3))


@on_a_map("remove_token")
def taken_off(table):
    board = Cellar(table)
    return board.case("Juniper", character=board.juniper)


@on_a_map("paint_fog")
def over_tokens(table):
    return Cellar(table).case("GM", covered=True, shape="brush", points=[(100, 100), (400, 100)], radius=60)


@on_a_map("fill_fog")
def everything(table):
    return Cellar(table).case("GM", covered=True)


@on_a_map("draw_on_map")
def an_arrow(table):
    return Cellar(table).case("Star", points=[(10, 10), (60, 60)])


@on_a_map("erase_drawings")
def one_drawing(table):
    board = Cellar(table)
    return board.case("GM", drawing=table.table.children(Drawing, board.id)[0])


@on_a_map("mark_blast")
def over_a_hidden_token(table):
    return Cellar(table).case("Juniper", x=500, y=500, radius=20, band=5)


@on_a_map("unmark_blast")
def cleared(table):
    return Cellar(table).case("Juniper")
