"""Whoever passes out from the pain does nothing else with that action."""

import pytest

from rules.systems.fallout_equestria.conflict.state import stance_of
from rules.systems.fallout_equestria.gear.tools import Weapon


@pytest.fixture
def hurting(table):
    pony = table.pony("pistol", "9mm", "potion", "frag_grenade")
    table.pony()
    table.arrange(lambda draft: draft.update(table.tool(pony), properties=Weapon(calibre="9mm", magazine=13)))
    table.harm(pony, 4, "torso", "left_fore", "right_fore", "left_hind", "right_hind")
    table.fight()
    return pony


def actions(table, pony):
    pistol, rounds, _, grenade = table.table.tools(pony)
    return {
        "dodge": {},
        "take_cover": {},
        "manoeuvre": {"deed": "drop"},
        "reload": {"weapon": pistol, "ammunition": rounds},
        "treat": {"patient": pony, "care": "set"},
        "throw": {"weapon": grenade},
        "opposed_check": {"test": "STR", "opponent": table.table.cast[1], "their_test": "STR"},
    }


@pytest.mark.parametrize("command", ["dodge", "take_cover", "manoeuvre", "reload", "treat", "throw", "opposed_check"])
def test_the_action_is_spent_and_nothing_comes_of_it(table, hurting, command):
    tools = table.table.tools(hurting)

    table.gm(command, [95], character=hurting, **actions(table, hurting)[command])

    assert table[hurting].condition.unconscious == "pain"
    assert stance_of(table.table, hurting.id).model_dump(exclude_defaults=True) == {"spent": 1}
    assert (table.table.tools(hurting), table.table.prompts) == (tools, [])
