from rules.library.shelves import everything
from rules.systems.tecc.house_rules.settings import house_rules
from tests.rules.sandbox import Sandbox


def test_an_npc_from_an_older_template_has_the_attributes_added_since():
    table = Sandbox("tecc", sample=True)
    npc = next(each for each in table.table.cast if each.npc and each.sheet)
    table.do("GM", "save_npc", character=npc)
    table.do("GM", "save_attribute", name="Nerve")

    table.do("GM", "make_npc", listing=everything(table.table)[-1])

    lowest = house_rules(table.table).attribute_minimum
    assert table.table.cast[-1].sheet.attributes == npc.sheet.attributes | {"Nerve": lowest}
