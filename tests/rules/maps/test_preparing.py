import pytest

from rules.engine import Refusal
from rules.maps.entities import Map, OnMap, mask_of
from rules.maps.measuring import map_of, tokens_on
from tests.rules.maps.board import IMAGE, Board


def test_a_player_is_not_told_which_file_the_map_is(table, board):
    assert map_of(table.view("Juniper")).image is None


def test_a_prepared_map_opens_with_its_scene_and_the_party_in_place(table):
    table.do("GM", "add_scene", title="The cellar")
    board = Board(table, scene=table.table.scenes("prepared")[-1].id)
    pony = board.pony(at=(110, 110))
    assert table.view("Juniper").get(Map, board.id) is None
    assert board.point(pony, "Juniper") is None

    table.do("GM", "go_live", scene=board.scene)

    assert board.point(pony, "Star") == (125, 125)


def test_a_new_image_keeps_the_tokens_and_grid_in_proportion(table, board):
    board.pony(at=(125, 125))

    table.do("GM", "set_map", scene=board.scene, image=IMAGE.but(width=4_000, height=3_000).model_dump())

    assert [token.point for token in tokens_on(table.table, board.map)] == [(250, 250)]
    assert board.map.grid.cell == 100
    assert mask_of(table.table, board.map.id).covers_all


def test_a_duplicated_scene_has_its_own_map_fog_and_tokens(table, board):
    ghoul = board.npc("Ghoul", (300, 300))
    board.fog((0, 0), (400, 400))

    table.do("GM", "duplicate_scene", scene=board.scene)

    twin = map_of(table.table, table.table.scenes("prepared")[-1])
    (token,) = tokens_on(table.table, twin)
    assert (token.point, table.table.is_out_of_sight(token.character), table.table.character(token.character).name) == (
        (325, 325),
        True,
        "Ghoul",
    )
    assert token.character != ghoul.id
    assert mask_of(table.table, twin.id) == mask_of(table.table, board.id)


def test_removing_a_map_leaves_nothing_of_it(table, board):
    board.pony(at=(125, 125))
    ghoul = board.npc("Ghoul", (300, 300))
    table.arrange(lambda draft: draft.update(ghoul, retired=True))
    board.do("GM", "draw_on_map", points=[(1, 1)])
    board.do("GM", "mark_blast", x=1, y=1, radius=5)

    board.do("GM", "remove_map")

    assert not [row for row in table.table if isinstance(row, Map | OnMap)]


def test_a_grid_too_fine_to_draw_is_refused_with_the_limit(board):
    with pytest.raises(Refusal, match="at most 250 cells"):
        board.do("GM", "set_grid", shape="square", across=900, scale=5)
