import pytest

from rules.engine import Refusal


@pytest.fixture
def arrows(table, pony):
    table.do("Juniper", "add_tool", owner=pony, name="Arrow", kind="item", quantity=10)
    return table.table.tools(pony)[-1]


def counts(table, owner):
    return [each.quantity for each in table.table.tools(owner) if each.name == "Arrow"]


def test_part_of_a_stack_joins_the_takers_own(table, pony, arrows):
    friend = table.table.party[1]

    table.do("Juniper", "hand_over_tool", tool=arrows, to=friend, count=3)
    table.do("Juniper", "hand_over_tool", tool=arrows, to=friend, count=2)

    assert (counts(table, pony), counts(table, friend)) == ([5], [5])


def test_nobody_hands_over_more_than_they_have(table, arrows):
    with pytest.raises(Refusal, match="not enough of Arrow"):
        table.do("Juniper", "hand_over_tool", tool=arrows, count=11)
