"""A called check on the page."""

import re

import pytest

from rules.engine import Viewer
from tests.live.stage import ORIGIN, Stage
from tests.rules.common.test_checks import call
from vtt.live.panels import RenderKey


@pytest.mark.parametrize("game", ["freeform", "magical_girl", "tails_of_equestria", "tecc"])
def test_the_seats_that_a_check_does_not_wait_for_share_its_panel(staged, game):
    stage = Stage(game)
    call(stage, game, next(each for each in stage.table.party if each.seat == stage.seat("Juniper").id))
    panels, path = stage.fresh_panels(), f"table/prompt/{stage.table.prompts[-1].id}/0"

    star, petal = (
        panels.drawn(path, RenderKey(Viewer.at(stage.table, seat), ORIGIN, seat.id))
        for seat in map(stage.seat, ("Star", "Star Petal"))
    )

    assert "Waiting for" in star.value.html
    assert star is petal


def test_a_call_opened_for_one_who_cannot_roll_does_not_go_to_the_whole_party(staged):
    stage = Stage("tails_of_equestria")
    fainted = stage.table.party[0]
    stage.do("GM", "hardship", characters=[fainted], cause="fatigue", amount=99)
    path = f"systems/tails_of_equestria/dialogs/gm/call/{fainted.id}"

    stage.open_pages([path])

    assert re.search(rf'name="characters\[\]"\s+value="{fainted.id}" checked>', stage.browsers["GM"].panels[path])
