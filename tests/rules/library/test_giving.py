import pytest

from rules.engine import Refusal
from rules.library.shelves import everything


@pytest.fixture
def juggling(table):
    table.do("GM", "write_listing", shelf="own_talent", name="Juggling")
    return everything(table.table)[-1]


def test_a_talent_goes_to_a_character_and_not_to_the_party(table, pony, juggling):
    with pytest.raises(Refusal, match="Choose a character"):
        table.do("GM", "give_listing", listing=juggling)

    table.do("GM", "give_listing", listing=juggling, to=pony)

    assert table.table.character(pony).sheet.talent("Juggling")


def test_another_games_shelf_is_refused(table):
    with pytest.raises(Refusal, match="cannot hold that"):
        table.do("GM", "write_listing", shelf="library_disease", name="Flu")


def test_a_tools_long_note_goes_with_it(table, pony):
    table.do("GM", "write_tool", name="Tome", kind="item", note="x" * 400)

    table.do("GM", "give_listing", listing=everything(table.table)[0], to=pony)

    assert table.table.tools(pony)[-1].note == "x" * 400
