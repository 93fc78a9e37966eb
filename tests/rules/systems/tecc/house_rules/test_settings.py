import pytest

from rules.engine import Refusal


def test_the_usual_bonus_table(table):
    assert [table.table.house_rules.bonus(score) for score in range(4, 13)] == [0, 0, 1, 1, 2, 2, 3, 3, 3]


@pytest.mark.parametrize("typed", ["0, 1, 4", "0 1  4", "+0;+1;+4,", "0/1/04"])
def test_a_bonus_table_is_read_as_typed(table, typed):
    table.house(attribute_bonus=typed)

    assert table.table.house_rules.attribute_bonus == "0, 1, 4"
    assert table.roll(table.tracker(), "Sneaking", 1).level == 4


@pytest.mark.parametrize("typed", ["", "one, two", "6=1, 8=2", "100"])
def test_a_bonus_table_that_is_not_numbers_is_refused(table, typed):
    with pytest.raises(Refusal, match="Write the attribute bonus as numbers"):
        table.house(attribute_bonus=typed)


def test_the_minimum_cannot_pass_the_cap(table):
    with pytest.raises(Refusal, match="above the cap"):
        table.house(attribute_minimum=11)
