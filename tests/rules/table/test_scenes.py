import pytest

from rules.engine import Refusal


def test_moving_on_drops_what_the_old_scene_waited_for(table, pony):
    table.do("GM", "call_check", characters=[pony])
    prompt = table.prompt

    table.do("GM", "go_live", scene=table.table.scenes("prepared")[0])

    assert prompt not in list(table.table)


def test_the_scene_in_play_is_not_opened_again(table):
    with pytest.raises(Refusal, match="already being played"):
        table.do("GM", "go_live", scene=table.table.scene)


def test_nobody_is_called_on_from_another_scene(table, pony):
    table.do("GM", "split_party", characters=[pony])

    with pytest.raises(Refusal, match="Wren is not in this scene"):
        table.do("GM", "call_check", characters=[pony])
