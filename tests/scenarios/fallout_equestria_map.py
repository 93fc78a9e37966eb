"""Fallout: Equestria on a map. Where a token stands under the fog is the secret."""

from tests.rules.maps.board import Board
from tests.scenarios import Case
from tests.scenarios.fallout_equestria import dialog, plays, tool


def on_a_map(table):
    """Scab is known to be there, but his token is under the fog, as is the hidden Gristle's."""
    board = Board(table)
    board.fog((400, 0), (1_000, 500))
    for name, x in {"Tinder": 25, "Kestrel": 75, "Rivet": 325, "Scab": table.secret(425, 925)}.items():
        board.place(table.character(name), (x, 25))
    board.place(table.character("Gristle"), (table.secret(425, 925), 75))
    table.do("GM", "hide_character", character=table.character("Scab"), hidden=False)
    return board


@plays("attack")
def shoots_into_the_fog(table):
    on_a_map(table)
    kestrel, rifle = table.character("Kestrel"), tool(table, "Kestrel", "Assault rifle")
    shot = {"character": kestrel, "target": table.character("Scab"), "weapon": rifle}
    return Case("Star Petal", **shot, dice=[96], dialogs=[dialog("attack", kestrel)])


@plays("throw")
def throws_at_a_token_beside_the_fog(table):
    on_a_map(table)
    tinder, grenade = table.character("Tinder"), tool(table, "Tinder", "Frag grenade")
    lob = {"character": tinder, "target": table.character("Rivet"), "weapon": grenade}
    return Case("Juniper", **lob, dice=[1] * 13, dialogs=[dialog("throw", tinder)])


@plays("next_round")
def marks_where_each_token_starts(table):
    board = on_a_map(table)
    table.do("GM", "start_fight", [10, 20, 30, 40, 50, 60, 70])
    board.do("GM", "move_token", character=table.character("Tinder"), x=25, y=225)
    return Case("GM", leaving=1)
