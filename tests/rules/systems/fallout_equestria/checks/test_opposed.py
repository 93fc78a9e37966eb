from rules.systems.fallout_equestria.checks.opposed import MOST_TIES

from ..playing import refused


def oppose(table, pony, opponent, dice=(), their_test="STR"):
    return table.gm("opposed_check", dice, character=pony, test="STR", opponent=opponent, their_test=their_test)


def test_nobody_opposes_themselves(table):
    pony = table.pony()

    with refused("someone else"):
        oppose(table, pony, pony)


def test_the_unconscious_oppose_nobody(table):
    pony, sleeper = table.pony(), table.pony()
    table.afflict(sleeper, "unconscious")

    with refused("in no state"):
        oppose(table, pony, sleeper)


def test_without_the_racial_skill_an_ordinary_roll_achieves_nothing(table):
    entry = oppose(table, table.pony(), table.pony(), [90, 6], their_test="Flight")

    assert entry.events[-1].text == "Pony 1 wins the opposed roll."


def test_endless_ties_go_to_the_opponent(table):
    entry = oppose(table, table.pony(), table.pony(), [50, 50] * MOST_TIES)

    assert entry.events[-1].text == "Pony 2 wins the opposed roll."
