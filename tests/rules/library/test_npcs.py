import pytest

from rules.engine import Refusal, system_named
from rules.library.npcs import NpcTemplate
from rules.library.shelves import everything


@pytest.fixture
def template(table):
    table.do("GM", "save_npc", character=table.character("Old Russet"))
    return everything(table.table)[-1]


def test_a_templates_sheet_fits_only_its_own_game(template):
    with pytest.raises(Refusal, match="not one for Freeform"):
        template.content.check(system_named("freeform"))


def test_a_template_has_each_track_once(table, template):
    doubled = NpcTemplate(tracks=template.content.tracks * 2)

    with pytest.raises(Refusal, match="the same key"):
        doubled.check(table.table.system)


def test_an_edit_to_a_number_that_the_template_lacks_is_refused(table, template):
    with pytest.raises(Refusal, match="has changed"):
        table.do("GM", "edit_npc_template", listing=template, name="Keeper", numbers={"sheet/99": 1})


def test_a_template_with_no_sheet_can_be_renamed(table):
    table.do("GM", "add_npc", name="Cook")
    table.do("GM", "save_npc", character=table.character("Cook"))

    table.do("GM", "edit_npc_template", listing=everything(table.table)[-1], name="Baker")

    assert [each.name for each in everything(table.table)] == ["Baker"]


def test_a_tool_makes_no_npc(table):
    table.do("GM", "write_tool", name="Rope", kind="item")

    with pytest.raises(Refusal, match="not an NPC template"):
        table.do("GM", "make_npc", listing=everything(table.table)[-1])
