from unittest.mock import patch

from tests.live.stage import Stage
from tests.rules.maps.board import Board
from vtt.live import panels


def test_a_drop_draws_and_sends_that_token_alone(staged):
    stage = Stage("roleplaying_is_magic")
    board = Board(stage)
    pony = board.pony(at=(100, 100))
    board.npc("Guard", (300, 300))
    stage.open_pages()

    with patch.object(panels, "draw", wraps=panels.draw) as draw:
        stage.send("Juniper", "move_token", {"map": board.id, "character": pony, "x": 500, "y": 500})

    assert {call.args[0] for call in draw.call_args_list} == {"maps/token"}
    for browser in stage.browsers.values():
        assert list(browser.frames[-1]["panels"]) == [f"maps/token/{board.id}/{pony.id}"]
        assert "entries" not in browser.frames[-1]
