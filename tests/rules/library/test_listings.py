import pytest

from rules.engine import Refusal, systems
from rules.library.marks import kept_marks
from rules.library.npcs import NpcTemplate
from rules.library.packs import write_pack
from rules.library.shelves import everything
from rules.library.writing import sheet_numbers
from tests.rules.library.packs import bring_in, with_empty_library
from tests.rules.sandbox import Sandbox


def write(table, name, **fields):
    table.do("GM", "write_tool", name=name, **{"kind": "item", **fields})
    return max(everything(table.table), key=lambda each: each.id)


def found(table, seat, **fields):
    return [each.name for each in table.preview(seat, "give_listing", **fields).shown]


@pytest.fixture
def template(table):
    npc = next(each for each in table.table.cast if each.npc and each.sheet)
    table.do("GM", "edit_character", character=npc, name="Troll")
    table.do("GM", "add_tool", owner=npc, name="Club", kind="item")
    table.do("GM", "save_npc", character=npc)
    table.do("GM", "retire_character", character=npc)
    return everything(table.table)[-1]


def test_a_given_tool_is_a_copy_with_its_properties(table, pony):
    helm = write(table, "Helm", kind="armour", properties={"reduction": 3})

    table.do("GM", "give_listing", listing=helm, to=pony)
    table.do("GM", "remove_listing", listing=helm)

    assert table.table.tools(pony)[-1].properties.reduction == 3


def test_a_tool_can_go_to_the_party_or_the_scene(table):
    rope = write(table, "Long rope")

    for owner in (None, table.table.scene_id):
        table.do("GM", "give_listing", listing=rope, to=owner)
        assert table.table.tools(owner)[-1].name == "Long rope"


def test_a_player_takes_only_what_they_see_and_only_for_themselves(table, pony):
    with pytest.raises(Refusal, match="no such listing"):
        table.do("Juniper", "give_listing", listing=write(table, "Crown", hidden=True), to=pony)
    with pytest.raises(Refusal, match="not yours to play"):
        table.do("Star", "give_listing", listing=write(table, "Rope"), to=pony)


def test_only_the_gm_gives_one_of_the_games_own_kinds(table, pony):
    table.do("GM", "write_listing", shelf="own_talent", name="Juggling", content={"die": "d8"})
    (talent,) = everything(table.table)

    with pytest.raises(Refusal, match="Only the GM"):
        table.do("Juniper", "give_listing", listing=talent, to=pony)
    with pytest.raises(Refusal, match="Choose a character"):
        table.do("GM", "give_listing", listing=talent)
    table.do("GM", "give_listing", listing=talent, to=pony)

    learnt = table.table.character(pony).sheet.talents[-1]
    assert (learnt.name, learnt.die) == ("Juggling", 8)


def test_a_listing_keeps_its_kind(table, template):
    with pytest.raises(Refusal, match="another kind"):
        write(table, "Troll", listing=template)


def test_a_template_is_not_given_nor_a_tool_made_an_npc(table, pony, template):
    with pytest.raises(Refusal, match="makes a new NPC"):
        table.do("GM", "give_listing", listing=template, to=pony)
    with pytest.raises(Refusal, match="not an NPC template"):
        table.do("GM", "make_npc", listing=write(table, "Rope"))


def test_names_are_not_shared_however_they_are_typed(table):
    write(table, "Old map")

    with pytest.raises(Refusal, match="already one called Old map"):
        write(table, " old  MAP")


def test_search_needs_every_word_and_puts_names_first(table):
    write(table, "Bucket", note="For a rope well")
    write(table, "Well rope")
    write(table, "Rope ladder")

    assert found(table, "Juniper", search="ROPE  well") == ["Well rope", "Bucket"]


def test_players_find_neither_hidden_listings_nor_templates(table, template):
    write(table, "Crown", hidden=True)
    table.do("GM", "edit_npc_template", listing=template, name="Troll", hidden=False)

    assert (found(table, "GM"), found(table, "Juniper")) == (["Crown", "Troll"], [])


def test_a_tool_saved_from_an_npc_is_hidden(table, pony):
    npc = next(each for each in table.table.cast if each.npc)
    for owner, name in ((npc, "Poison"), (pony, "Jam")):
        table.do("GM", "add_tool", owner=owner, name=name, kind="item")
        table.do("GM", "save_tool", tool=table.table.tools(owner)[-1])

    assert found(table, "Juniper") == ["Jam"]


def test_copies_are_numbered_without_counting_the_hidden_aloud(table, template):
    for hidden in (True, True, False):
        table.do("GM", "make_npc", listing=template, hidden=hidden)

    assert [each.name for each in table.table.cast[-3:]] == ["Troll", "Troll 2", "Troll"]


def test_a_templates_numbers_and_tools_are_edited(table, template):
    body = sheet_numbers(table.table, template.content)[0]
    dropped = dict.fromkeys(range(len(template.content.tools)), 0)

    table.do("GM", "edit_npc_template", listing=template, name="Ogre", numbers={body.path: 20}, quantities=dropped)
    table.do("GM", "make_npc", listing=template)

    ogre = table.character("Ogre")
    assert (ogre.sheet.body, table.table.tools(ogre)) == (20, [])


def test_a_players_character_is_no_template(table, pony):
    with pytest.raises(Refusal, match="Only an NPC"):
        table.do("GM", "save_npc", character=pony)


@pytest.mark.parametrize("game", systems())
def test_every_games_npc_travels_in_a_pack_and_is_made_again(game):
    home, away = with_empty_library(game), with_empty_library(game)
    npc = next(row for row in home.table if getattr(row, "npc", False) and row.sheet)
    home.do("GM", "save_npc", character=npc)
    home.do("GM", "save_tool", tool=next(row for row in home.table if row.entity == "tool"))
    pack = write_pack(home.table)

    bring_in(away, pack.encode())
    away.do("GM", "make_npc", listing=everything(away.table)[-1])

    assert write_pack(away.table) == pack
    assert NpcTemplate.like(away.table, away.table.cast[-1]) == NpcTemplate.like(home.table, npc)


def test_a_template_keeps_conditions_and_counters(table):
    npc = next(each for each in table.table.cast if each.npc)
    table.do("GM", "add_counter", character=npc, label="Bolts", current=6, secret=True)
    table.do("GM", "add_condition", character=npc, label="Enraged", minutes=5)
    table.do("GM", "save_npc", character=npc)
    saved = kept_marks(table.table, npc)
    table.do("GM", "skip_time", minutes=60)

    table.do("GM", "make_npc", listing=everything(table.table)[-1])

    assert kept_marks(table.table, table.table.cast[-1]) == saved
    assert (saved["counters"][0]["secret"], saved["conditions"][0]["seconds_left"]) == (True, 300)


def test_a_tool_has_no_price_in_a_game_without_a_shop():
    with pytest.raises(Refusal, match="Freeform has no shop"):
        Sandbox("freeform").do("GM", "write_tool", name="Axe", kind="item", price=1)
