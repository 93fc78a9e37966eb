import pytest

from rules.engine import Refusal
from rules.story.pictures import Picture
from tests.rules.maps.board import IMAGE


def add(table, seat, owner, stem="5"):
    table.do(seat, "add_picture", owner=owner, image=IMAGE.but(stem=stem * 32).model_dump())
    return table.newest(Picture)


def test_a_new_portrait_replaces_the_old(table):
    pony = table.ponies["Juniper"]
    add(table, "Juniper", pony)

    portrait = add(table, "Juniper", pony, "6")

    assert table.view("Star").children(Picture, pony) == [portrait]
    assert table.table.character(pony).portrait == portrait.image.version


def test_removing_a_portrait_takes_it_off_the_character(table):
    pony = table.ponies["Juniper"]

    table.do("Juniper", "remove_picture", picture=add(table, "Juniper", pony))

    assert table.table.character(pony).portrait == ""


def test_only_the_gm_removes_a_backdrop(table):
    backdrop = add(table, "GM", table.home)
    with pytest.raises(Refusal, match="cannot change the pictures"):
        table.do("Juniper", "remove_picture", picture=backdrop)

    table.do("GM", "remove_picture", picture=backdrop)

    assert not table.table.children(Picture, table.home)
