import pytest

from rules.engine import Scene, systems
from tests.live.stage import Stage
from tests.live.test_every_command import assert_pages_are_fresh, dialogs_of


@pytest.mark.parametrize("game", systems())
def test_every_game_can_be_drawn_through_a_split_into_a_copied_scene(staged, game):
    stage = Stage(game)
    home = stage.table.scene
    stage.do("GM", "duplicate_scene", scene=home)
    copy = max((row for row in stage.table if isinstance(row, Scene)), key=lambda row: row.id)
    stage.open_pages(dialogs_of(stage))

    for command, fields in (
        ("split_party", {"characters": stage.view("Juniper").mine, "scene": copy, "meanwhile": True}),
        ("skip_time", {"hours": 2}),
        ("meanwhile", {"scene": home}),
        ("rejoin", {"scene": copy}),
    ):
        assert "refusal" not in stage.send("GM", command, fields)
        assert_pages_are_fresh(stage)
