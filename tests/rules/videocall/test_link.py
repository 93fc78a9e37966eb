import pytest

from rules.engine import Refusal
from rules.videocall.link import video_link


def test_a_new_link_replaces_the_old_and_a_blank_one_removes_it(table):
    table.do("GM", "set_video_link", address="https://meet.example.org/old")
    table.do("GM", "set_video_link", address="meet.example.org/new")
    assert video_link(table.view("Star")).address == "https://meet.example.org/new"

    table.do("GM", "set_video_link", address="")

    assert video_link(table.table) is None


def test_a_spectator_is_not_let_into_the_call(table):
    table.do("GM", "set_video_link", address="meet.example.org/table")

    assert video_link(table.view("Onlooker")) is None


@pytest.mark.parametrize("typed", ["our usual room", "ftp://example.org", "meet.example.org:port"])
def test_only_a_web_address_is_a_link(table, typed):
    with pytest.raises(Refusal, match="not a web address"):
        table.do("GM", "set_video_link", address=typed)
