import pytest

from rules.engine import Refusal
from rules.videocall.safety import boundaries, paused


def test_two_pauses_are_one_card_which_the_gm_lifts(table):
    table.do("Star", "pause")
    assert table.do("Juniper", "pause").events == []
    assert paused(table.view("Onlooker"))

    table.do("GM", "resume")

    assert not paused(table.table)


def test_a_line_is_listed_once_however_it_is_typed(table):
    table.do("Star", "add_boundary", kind="line", text="Spiders")
    table.do("Juniper", "add_boundary", kind="line", text=" SPIDERS ")

    assert [each.text for each in boundaries(table.view("Star"))] == ["Spiders"]


def test_a_line_needs_words(table):
    with pytest.raises(Refusal, match="keep away from"):
        table.do("Star", "add_boundary", kind="line", text="")
