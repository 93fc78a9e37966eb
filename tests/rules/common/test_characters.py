import pytest

from rules.engine import Character, Refusal


def test_a_retired_character_cannot_return_under_a_name_that_is_taken(table, pony):
    table.do("Juniper", "retire_character", character=pony)
    table.do("Star", "edit_character", character=table.view("Star").mine[0], name=pony.name)

    with pytest.raises(Refusal, match="already has a character called"):
        table.do("GM", "retire_character", character=pony, retired=False)


def test_an_npc_with_the_main_party_is_not_named_to_another_group(table, pony):
    shadow = table.arrange(lambda draft: draft.add(Character, name="Shadow", npc=True, hidden=True))
    table.do("GM", "split_party", characters=[pony], meanwhile=True)

    assert table.heard("Juniper", table.do("GM", "hide_character", character=shadow, hidden=False)) == []
