"""The game whose rules the GM writes."""

from functools import partial

from tests.scenarios import Case, scenario
from tests.scenarios.common import pony

freeform = partial(scenario, "freeform")


def ambusher(table):
    scores = {"strength": table.secret(1, 5), "agility": table.secret(-30, 30)}
    table.do("GM", "build_character", name=table.secret("Eel", "Gull"), npc=True, hidden=True, scores=scores)
    return table.table.cast[-1]


def dialogs(character):
    return [
        f"{name}/{character.id}"
        for name in ("story/dialogs/marks", "systems/freeform/dialogs/scores", "systems/freeform/dialogs/rolls")
    ]


def in_turn_order(table):
    hidden = ambusher(table)
    table.do("GM", "roll_initiative", dice=[20, 10, 5, 1, 1])
    return hidden


@freeform("build_character")
def a_players_own(table):
    return Case("Juniper", name="Odo", scores={"wits": 2}, maxima={"health": 20})


@freeform("edit_sheet")
def an_npc_in_plain_sight(table):
    table.do("GM", "build_character", name="Seal", npc=True)
    seal = table.table.cast[-1]
    return Case("GM", character=seal, scores={"strength": table.secret(4, 7)}, dialogs=dialogs(seal))


@freeform("adjust_track")
def their_own(table):
    return Case("Juniper", character=pony(table), track="health", by=3, way="down", dialogs=dialogs(pony(table)))


@freeform("add_npc")
def two_with_secret_scores(table):
    dialogs = [f"table/dialogs/gm/npc/{table.table.campaign.scene}"]
    return Case("GM", name="Eel", preset="stranger", count=2, scores={"wits": table.secret(1, 3)}, dialogs=dialogs)


@freeform("save_own_roll")
def reading_an_attribute(table):
    return Case("Juniper", character=pony(table), name="Row", formula="2d6 + @wits", dialogs=dialogs(pony(table)))


@freeform("remove_own_roll")
def a_weapon(table):
    return Case("Juniper", character=pony(table), key="weapon")


@freeform("make_roll")
def against_a_target(table):
    return Case("Juniper", character=pony(table), saved="Force", target=12, dice=[9])


@freeform("make_roll")
def an_npc_shows_only_its_total(table):
    table.do("GM", "build_character", name="Seal", npc=True, scores={"strength": table.secret(2, 5)})
    return Case("GM", character=table.table.cast[-1], saved="Force", dice=[table.secret(10, 7)])


@freeform("call_check")
def of_one_character(table):
    return Case("GM", characters=[pony(table)], saved="Dodge", target=10)


@freeform("answer_check")
def with_a_modifier(table):
    table.do("GM", "call_check", characters=[pony(table)], saved="Dodge", target=10)
    return Case("Juniper", prompt=table.prompt, modifier=1, dice=[8])


@freeform("define_attribute")
def a_new_one(table):
    return Case("GM", name="Luck", default=2)


@freeform("define_track")
def with_no_maximum(table):
    return Case("GM", name="Oil")


@freeform("define_roll")
def for_everyone(table):
    return Case("GM", name="Climb", formula="1d20 + @Strength + @Agility")


@freeform("define_initiative")
def on_wits(table):
    return Case("GM", formula="1d6 + @Wits")


@freeform("remove_definition")
def a_track_with_its_values(table):
    table.do("Juniper", "adjust_track", character=pony(table), track="stress", by=1, way="up")
    return Case("GM", among="tracks", key="stress")


@freeform("roll_initiative")
def with_an_ambusher(table):
    ambusher(table)
    return Case("GM", dice=[20, 10, 5, 1, 1])


@freeform("end_turn")
def past_the_hidden(table):
    in_turn_order(table)
    return Case("Juniper", character=pony(table), round=1)


@freeform("set_initiative")
def of_an_ambusher(table):
    return Case("GM", character=in_turn_order(table), total=table.secret(12, 50))


@freeform("end_initiative")
def at_any_time(table):
    in_turn_order(table)
    return Case("GM")
