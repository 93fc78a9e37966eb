"""Fallout: Equestria on a map. Where a token stands under the fog is the secret."""

from tests.rules.maps.board import Board
from tests.scenarios import Case
from tests.scenarios.fallout_equestria import dialog, plays, tool, vary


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


def a_mob_in_a_fight(table, initiative):
    """Thugs 1 and 2 are in sight. Thug 3 is under the fog and Thug 4 is hidden, each at a secret place."""
    board = on_a_map(table)
    table.do("GM", "add_npc", name="Thug", preset="raider", count=4)
    mob = [vary(table, f"Thug {number}") for number in range(1, 5)]
    table.do("GM", "hide_character", character=mob[3], hidden=True)
    places = (175, 75), (175, 125), (table.secret(425, 475), 125), (table.secret(125, 275), 175)
    for raider, place in zip(mob, places, strict=True):
        board.place(raider, place)
    table.do("GM", "start_fight", [40, 50, 60, 70, 80, 90, table.secret(1, 100), initiative])
    return board, mob


def card(board, character):
    return f"maps/dialogs/token/{board.id}/{character.id}"


@plays("mob_attack")
def a_mob_fires_at_the_nearest(table):
    board, mob = a_mob_in_a_fight(table, 1)
    return Case("GM", characters=mob[:2], dialogs=[card(board, table.character("Kestrel")), card(board, mob[0])])


@plays("mob_attack")
def unseen_raiders_join_a_volley_that_is_not_defended(table):
    _, mob = a_mob_in_a_fight(table, 1)
    kestrel = table.character("Kestrel")
    table.do("Star Petal", "set_defence", character=kestrel, defence="never")
    return Case("GM", characters=mob, target=kestrel, dice=[90, 10, 5, 5, 5, 5, table.secret(80, 90), 96])


@plays("defend")
def always_dodges_a_volley(table):
    _, mob = a_mob_in_a_fight(table, 1)
    table.do("GM", "mob_attack", characters=mob, target=table.character("Kestrel"))
    dice = [10, 90, 90, table.secret(80, 90), 96]
    return Case("Star Petal", prompt=table.prompt, defence="dodge", always=True, dice=dice)


@plays("attack")
def moves_and_strikes_from_a_token(table):
    board, mob = a_mob_in_a_fight(table, 99)
    tinder = table.character("Tinder")
    board.do("GM", "move_token", character=tinder, x=125, y=75)
    blow = {"character": tinder, "target": mob[0], "weapon": tool(table, "Tinder", "Brass shoes")}
    return Case("Juniper", **blow, move_first=True, dice=[90], dialogs=[card(board, mob[0])])


@plays("end_turn")
def a_mob_ends_its_turn(table):
    _, mob = a_mob_in_a_fight(table, 1)
    return Case("GM", character=mob[0], whole_mob=True)


@plays("set_defence")
def chooses_never_to_defend(table):
    a_mob_in_a_fight(table, 1)
    tinder = table.character("Tinder")
    return Case("Juniper", character=tinder, defence="never", dialogs=[dialog("more", tinder)])


@plays("mob_attack")
def a_mob_fires_with_no_map(table):
    table.do("GM", "add_npc", name="Thug", preset="raider", count=2)
    table.do("GM", "start_fight", [40, 50, 60, 70, 80, 90, table.secret(20, 100), 1])
    return Case("GM", characters=[vary(table, "Thug 1"), vary(table, "Thug 2")])
