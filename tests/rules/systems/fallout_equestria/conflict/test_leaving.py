"""A character who is split off or retired in the middle of a fight."""

import pytest

from rules.systems.fallout_equestria.conflict.state import fight_in, whose_turn
from rules.systems.fallout_equestria.harm.dying import BleedsOut

from ..playing import refused


@pytest.fixture(params=["split off", "retired"])
def leave(request, table):
    if request.param == "retired":
        return lambda pony: table.gm("retire_character", character=pony)
    return lambda pony: table.gm("split_party", characters=[pony])


def test_the_turn_passes_on_and_the_next_round_forgets_them(table, leave):
    first, second = table.pony(), table.pony()
    table.fight()
    leave(first)
    assert whose_turn(table.table) == (second.id,)
    table.next_round()
    assert [place.character for place in fight_in(table.table).places] == [second.id]


@pytest.mark.parametrize("leaver", [0, 1], ids=["attacker", "target"])
def test_a_waiting_attack_is_dropped_and_its_round_given_back(table, leave, leaver):
    ponies = table.pony("pistol"), table.pony()
    table.fight()
    table.attack(*ponies)
    leave(ponies[leaver])
    assert (table.table.prompts, table.tool(ponies[0]).properties.loaded) == ([], 13)


def test_the_gm_is_not_asked_about_the_frailty_of_someone_retired(table):
    pony = table.pony()
    table.gm("alter_attribute", character=pony, attribute="END", by=-5)
    table.gm("retire_character", character=pony)
    assert table.table.prompts == []


def test_a_countdown_runs_on_after_a_split(table):
    dying, _ = table.pony(), table.pony()
    table.harm(dying, 6, nonlethal=True)
    table.afflict(dying, "bleeding")
    table.fight()
    table.gm("split_party", characters=[dying])
    table.skip(hours=1)
    assert [timed.due for timed in table.table.effects(dying, BleedsOut)] == [table.table.scene.time - 30 * 60]


def play_out_round(table):
    order = []
    while turn := whose_turn(table.table):
        order.append(turn[0])
        table.gm("end_turn", character=turn[0])
    return order


def test_everyone_acts_once_a_round_when_initiative_shifts(table):
    first, second, third = table.pony(), table.pony(), table.pony()
    table.fight()
    table.gm("shift_initiative", character=first, by=12)
    table.gm("end_turn", character=second)
    with refused("settled once anyone has acted"):
        table.gm("shift_initiative", character=second, by=12)
    assert play_out_round(table) == [third.id, first.id]


def test_leaving_and_returning_within_a_round_neither_adds_nor_costs_a_turn(table):
    first, second, third = table.pony(), table.pony(), table.pony()
    table.fight()
    table.gm("end_turn", character=first)
    for retired in (True, False):
        for pony in (first, second):
            table.gm("retire_character", character=pony, retired=retired)
    assert play_out_round(table) == [second.id, third.id]


def test_a_latecomer_has_two_actions_and_takes_nobodys_turn(table):
    first, second = table.pony(), table.pony()
    table.fight()
    late = table.pony()
    table.deed(late, "other")
    table.deed(late, "other")
    with refused("no actions left"):
        table.deed(late, "other")
    assert play_out_round(table) == [first.id, second.id]
    table.next_round([1])
    assert play_out_round(table) == [late.id, first.id, second.id]
