from unittest.mock import patch

from tests.live.stage import Stage
from tests.rules.maps.board import Board
from vtt.live import panels
from vtt.templating import template


def test_a_drop_draws_and_sends_its_position_alone(staged):
    stage = Stage("roleplaying_is_magic")
    board = Board(stage)
    pony = board.pony(at=(100, 100))
    board.npc("Guard", (300, 300))
    stage.open_pages()

    with patch.object(panels, "draw", wraps=panels.draw) as draw:
        stage.send("Juniper", "move_token", {"map": board.id, "character": pony, "x": 500, "y": 500})

    assert {call.args[0] for call in draw.call_args_list} == {"maps/spot"}
    for browser in stage.browsers.values():
        assert list(browser.frames[-1]["panels"]) == [f"maps/spot/{board.id}/{pony.id}"]
        assert "entries" not in browser.frames[-1]


def test_a_stroke_of_fog_draws_no_token_that_is_far_from_it(staged):
    stage = Stage("roleplaying_is_magic")
    board = Board(stage)
    board.pony(at=(100, 100))
    stage.open_pages()

    with patch.object(panels, "draw", wraps=panels.draw) as draw:
        stage.send("GM", "paint_fog", {"map": board.id, "covered": True, "shape": "brush", "points": [(700, 600)]})

    assert {call.args[0] for call in draw.call_args_list} == {"maps/fog"}


def test_a_stroke_of_fog_draws_only_the_drawings_that_it_crosses(staged):
    stage = Stage("roleplaying_is_magic")
    board = Board(stage)
    for y in range(100, 1_000, 100):
        board.do("GM", "draw_on_map", points=[(100, y), (700, y)])
    stage.open_pages()

    with patch.object(panels, "draw", wraps=panels.draw) as draw:
        stage.send("GM", "paint_fog", {"map": board.id, "covered": True, "shape": "brush", "points": [(700, 600)]})

    assert [call.args[0] for call in draw.call_args_list].count("maps/drawing") == 1


def test_an_npcs_move_draws_its_position_alone_on_either_side_of_the_fog(staged):
    stage = Stage("roleplaying_is_magic")
    board = Board(stage)
    board.fog((1_000, 0), (2_000, 1_500))
    npcs = {x: board.npc(f"Guard {x}", (x, 300)) for x in (300, 1_300)}
    stage.open_pages()

    with patch.object(panels, "draw", wraps=panels.draw) as draw:
        for x, npc in npcs.items():
            stage.send("GM", "move_token", {"map": board.id, "character": npc, "x": x, "y": 900})

    assert {call.args[0] for call in draw.call_args_list} == {"maps/spot"}


def test_fog_over_a_friend_takes_their_token_off_the_page(staged):
    stage = Stage("roleplaying_is_magic")
    board = Board(stage)
    pony = board.pony(at=(100, 100))
    stage.open_pages()

    stage.send("GM", "paint_fog", {"map": board.id, "covered": True, "shape": "box", "points": [(0, 0), (200, 200)]})

    showing = {name for name, each in stage.browsers.items() if f"maps/token/{board.id}/{pony.id}" in str(each.shown)}
    assert showing == {"GM", "Juniper"}


def test_a_game_offers_a_blast_only_where_there_is_a_map(staged):
    stage = Stage("roleplaying_is_magic")
    button = template("maps/blast_button.html").module.blast_button
    assert not button(stage.view("Star"), 15, 5).strip()

    Board(stage)

    assert 'data-show="maps/dialogs/blast/15/5"' in button(stage.view("Star"), 15, 5)
