import pytest

from rules.engine import Refusal, View, Viewer
from rules.story.notes import PrivateNote
from rules.story.pages import Page, at_hand
from rules.story.pictures import Picture
from tests.scenarios.story import IMAGE


def readers(table, row):
    return [seat.name for seat in table.table.seats if table.view(seat.name).get(type(row), row.id)]


@pytest.fixture
def letter(table):
    table.do("GM", "add_page", kind="handout", title="A letter")
    return table.newest(Page)


@pytest.fixture
def note(table):
    table.do("Juniper", "add_note", title="Suspects", text="Star")
    return table.newest(PrivateNote)


def test_a_handout_and_its_pictures_reach_only_the_chosen(table, letter):
    table.do("GM", "add_picture", owner=letter, image=IMAGE)
    assert readers(table, letter) == ["GM"]

    shared = table.do("GM", "share_page", page=letter, readers="chosen", seats=[table.seat("Star")])

    assert readers(table, letter) == readers(table, table.newest(Picture)) == ["GM", "Star"]
    assert [page.title for page in at_hand(table.view("Star"))] == ["A letter"]
    assert not table.heard("Juniper", shared)


def test_only_new_readers_are_told(table, letter):
    table.do("GM", "share_page", page=letter, readers="chosen", seats=[table.seat("Star")])

    again = table.do("GM", "share_page", page=letter, readers="chosen", seats=table.table.players)

    assert table.heard("Juniper", again)
    assert not table.heard("Star", again)


def test_a_handout_can_be_taken_back(table, letter):
    table.do("GM", "share_page", page=letter, readers="everyone")

    table.do("GM", "share_page", page=letter, readers="nobody")

    assert readers(table, letter) == ["GM"]


def test_a_handout_for_this_group_stays_from_the_other(table, letter):
    table.do("GM", "switch_scene", scene=table.split())

    table.do("GM", "share_page", page=letter, readers="here")

    assert readers(table, letter) == ["GM", "Juniper"]


def test_a_player_keeps_sight_of_a_page_that_they_share_with_nobody(table):
    table.do("Star", "add_page", kind="journal", title="A theory")

    assert readers(table, table.newest(Page)) == ["GM", "Star"]


@pytest.mark.parametrize("command", ["edit_page", "share_page", "delete_page"])
def test_a_reader_cannot_change_a_page(table, command):
    table.do("Star", "add_page", kind="journal", title="So far", readers="everyone")

    with pytest.raises(Refusal, match="Only its writer"):
        table.do("Juniper", command, page=table.newest(Page))


def test_a_player_cannot_change_a_friends_portrait_or_the_backdrop(table):
    for owner in (table.ponies["Star"], table.home):
        with pytest.raises(Refusal, match="cannot change the pictures"):
            table.do("Juniper", "add_picture", owner=owner, image=IMAGE)


def test_a_private_note_is_its_seats_alone_even_in_a_borrowed_view(table, note):
    borrowed = View(table.table, Viewer(note.seat, "player", table.home, borrowed=True), table.log)

    assert readers(table, note) == ["Juniper"]
    assert borrowed.get(PrivateNote, note.id) is None


def test_no_log_shows_that_a_note_was_written(table, note):
    assert readers(table, table.do("Juniper", "edit_note", note=note, text="Star Petal")) == []


@pytest.mark.parametrize(
    ("command", "fields"), [("edit_note", {"text": "?", "was": {"text": ""}}), ("delete_note", {})]
)
def test_the_gm_cannot_touch_a_private_note(table, note, command, fields):
    with pytest.raises(Refusal, match="no such private note"):
        table.do("GM", command, note=note, **fields)


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"kind": "handout"}, "Only the GM makes handouts"), ({"kind": "journal", "readers": "chosen"}, "who reads it")],
)
def test_a_page_that_a_player_cannot_write_is_refused(table, fields, words):
    with pytest.raises(Refusal, match=words):
        table.do("Star", "add_page", title="Clues", **fields)
