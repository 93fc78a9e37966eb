import pytest

from rules.engine import Character, Refusal, Tool
from rules.maps.entities import Map, OnMap
from rules.story.pages import Page
from rules.story.pictures import Picture
from tests.rules.maps.board import IMAGE, Board


@pytest.fixture
def mill(table):
    scene = table.prepare("The mill", notes="The miller did it.", description="Dusty.", read_aloud="It creaks.")
    table.do("GM", "add_tool", owner=scene, name="Millstone", kind="item")
    table.do("GM", "add_page", kind="handout", title="Ledger", scene=scene)
    table.do("GM", "add_picture", owner=table.newest(Page), image=IMAGE.model_dump())
    table.do("GM", "add_picture", owner=scene, image=IMAGE.model_dump())
    board = Board(table, scene=scene)
    board.npc("Miller", (100, 100))
    board.pony(at=(200, 200))
    return scene


def test_a_deleted_scene_leaves_only_its_title(table, mill):
    table.do("GM", "delete_scene", scene=mill)

    assert not [row for row in table.table if isinstance(row, Map | OnMap | Picture)]
    assert not [word for word in ("Millstone", "Ledger", "did it", "Dusty", "creaks") if word in str(table.rows())]
    assert [scene.title for scene in table.table.scenes("deleted")] == ["The mill"]


def test_its_npcs_are_retired_and_come_back_hidden_with_the_party(table, mill):
    table.do("GM", "delete_scene", scene=mill)
    miller = table.character("Miller")
    assert miller.retired

    table.do("GM", "retire_character", character=miller, retired=False)

    assert [each.hidden for each in table.table.roster if each.id == miller.id] == [True]


def test_players_keep_a_handout_that_they_were_shown(table, mill):
    ledger = table.newest(Page)
    table.do("GM", "share_page", page=ledger, readers="everyone")

    table.do("GM", "delete_scene", scene=mill)

    assert table.view("Star").find(Page, ledger).title == "Ledger"
    assert len(table.view("Star").children(Picture, ledger.id)) == 1


def test_a_scene_that_is_being_played_is_not_deleted(table):
    with pytest.raises(Refusal, match="is being played"):
        table.do("GM", "delete_scene", scene=table.home)


def test_no_command_reaches_a_deleted_scene(table, mill):
    table.do("GM", "add_npc", name="Crow")
    table.do("GM", "delete_scene", scene=mill)

    for command, fields in {
        "go_live": {},
        "edit_scene": {"notes": "Back"},
        "archive_scene": {"archived": False},
        "duplicate_scene": {},
        "delete_scene": {},
        "add_npc": {"name": "Ghost"},
        "move_npc": {"character": table.newest(Character)},
        "split_party": {"characters": [table.ponies["Star"]]},
        "add_page": {"kind": "handout", "title": "Late"},
        "set_map": {"image": IMAGE.model_dump()},
    }.items():
        with pytest.raises(Refusal, match="no such scene"):
            table.do("GM", command, scene=mill, **fields)
    with pytest.raises(Refusal, match="no such scene"):
        table.do("GM", "add_tool", owner=mill, name="Sack", kind="item")


def test_a_retcon_works_on_but_does_not_go_back_into_a_deleted_scene(table, mill):
    arrival = table.do("GM", "go_live", scene=mill)
    reveal = table.do("GM", "hide_tool", tool=table.newest(Tool), hidden=False)
    table.do("GM", "delete_scene", scene=table.home)

    table.do("GM", "retcon", entry=reveal)

    assert table.newest(Tool).hidden
    with pytest.raises(Refusal, match="has changed the scene"):
        table.do("GM", "retcon", entry=arrival)
