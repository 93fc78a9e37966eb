"""A character who is split off or retired in the middle of a fight."""

import pytest

from rules.systems.fallout_equestria.consciousness import BleedsOut
from rules.systems.fallout_equestria.fight import fight_in, whose_turn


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
