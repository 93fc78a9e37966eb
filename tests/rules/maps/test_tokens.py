import pytest

from rules.engine import Refusal
from rules.maps.gestures import DragToken, MeasureMap


def names(table, seat):
    return [each.name for each in table.view(seat).cast]


def test_a_player_moves_their_own_token_to_the_nearest_square(board):
    pony = board.pony(at=(10, 10))

    board.do("Juniper", "move_token", character=pony, x=212, y=140)

    assert board.point(pony, "Star") == (225, 125)


def test_a_token_dropped_off_the_map_stays_on_its_edge(board):
    pony = board.pony(at=(10, 10))

    board.do("Juniper", "move_token", character=pony, x=-300, y=9_000)

    assert board.point(pony) == (25, 1_475)


def test_a_player_cannot_move_or_drag_a_friend(table, board):
    pony = board.pony(at=(10, 10))

    with pytest.raises(Refusal, match="not yours to play"):
        board.do("Star", "move_token", character=pony, x=212, y=140)
    drag = DragToken(map=board.id, character=pony.id, at=(5, 5))
    assert [drag.allowed(table.view(seat)) for seat in ("Star", "Onlooker", "Juniper")] == [False, False, True]


def test_a_held_group_stays_where_it_is(table, board):
    pony = board.pony(at=(10, 10))
    table.arrange(lambda draft: draft.update(draft.scene, held=True))

    with pytest.raises(Refusal, match="on hold"):
        board.do("Juniper", "move_token", character=pony, x=212, y=140)


def test_the_party_is_placed_side_by_side(table, board):
    party = table.table.party[:3]

    board.do("GM", "place_tokens", characters=party, x=110, y=110)

    assert [board.point(each) for each in party] == [(125, 125), (175, 125), (125, 175)]


def test_a_hidden_token_is_refused_in_the_same_words_as_none(board):
    ghoul = board.npc("Ghoul", (300, 300), hidden=True)

    assert board.point(ghoul, "Juniper") is None
    for character in (ghoul, 12_345):
        with pytest.raises(Refusal, match="no such character"):
            board.do("Juniper", "move_token", character=character, x=1, y=1)


def test_an_npc_under_fog_is_in_no_list_until_the_fog_lifts(table, board):
    ghoul = board.npc("Ghoul", (300, 300))

    board.fog((200, 200), (400, 400))
    assert board.point(ghoul, "Juniper") is None
    assert "Ghoul" not in names(table, "Juniper")

    board.fog((200, 200), (400, 400), covered=False)
    assert board.point(ghoul, "Juniper") == (325, 325)
    assert "Ghoul" in names(table, "Juniper")


def test_an_npc_appears_by_walking_out_of_the_fog(board):
    board.fog((200, 200), (400, 400))
    ghoul = board.npc("Ghoul", (300, 300))

    board.do("GM", "move_token", character=ghoul, x=600, y=300)

    assert board.point(ghoul, "Juniper") == (625, 325)


def test_lifting_fog_does_not_reveal_whom_the_gm_hid(board):
    ghoul = board.npc("Ghoul", (300, 300), hidden=True)
    board.fog((200, 200), (400, 400))

    board.do("GM", "fill_fog", covered=False)

    assert board.point(ghoul, "Juniper") is None


def test_a_voice_in_the_fog_has_a_name_and_no_place(table, board):
    board.fog((200, 200), (400, 400))
    ghoul = board.npc("Ghoul", (300, 300))

    table.do("GM", "hide_character", character=ghoul, hidden=False)

    assert "Ghoul" in names(table, "Juniper")
    assert board.point(ghoul, "Juniper") is None


def test_a_pony_in_the_fog_is_seen_by_its_own_player_alone(board):
    pony = board.pony(at=(300, 300))

    board.fog((200, 200), (400, 400))

    assert [board.point(pony, seat) for seat in ("Juniper", "Star", "Onlooker")] == [(325, 325), None, None]


def test_a_drag_is_shown_only_while_it_is_out_of_the_fog(table, board):
    ghoul, lurker = board.npc("Ghoul", (30, 30)), board.npc("Lurker", (80, 30), hidden=True)
    board.fog((200, 200), (400, 400))

    def shown(character, at):
        return DragToken(map=board.id, character=character.id, at=at).shown(table.view("Star"), table.seat("GM").id)

    assert shown(ghoul, (100, 100))["at"] == (100, 100)
    assert shown(ghoul, (300, 300)) is None
    assert shown(lurker, (100, 100)) is None


@pytest.mark.parametrize(("start", "passed_on"), [((900, 900), True), ((300, 300), False), ((620, 30), False)])
def test_the_gms_ruler_does_not_point_at_fog_or_a_hidden_token(table, board, start, passed_on):
    board.npc("Lurker", (620, 30), hidden=True)
    board.fog((200, 200), (400, 400))

    assert MeasureMap(map=board.id, start=start, at=(1_000, 1_000)).allowed(table.view("GM")) is passed_on


def test_a_character_has_one_token(board):
    pony = board.pony(at=(10, 10))

    with pytest.raises(Refusal, match="already on the map"):
        board.place(pony, (200, 200))


def test_a_character_in_another_scene_gets_no_token(board, table):
    pony = board.pony()
    table.do("GM", "split_party", characters=[pony])

    with pytest.raises(Refusal, match="not in this scene"):
        board.place(pony, (10, 10))


def test_a_token_that_was_removed_cannot_be_moved(board):
    pony = board.pony(at=(10, 10))
    board.do("Juniper", "remove_token", character=pony)

    with pytest.raises(Refusal, match="not on this map"):
        board.do("Juniper", "move_token", character=pony, x=5, y=5)


def test_a_token_two_squares_wide_settles_on_a_corner(board):
    ogre = board.npc("Ogre", (120, 120))

    board.do("GM", "edit_token", character=ogre, size=2)

    assert board.point(ogre) == (100, 100)


def test_an_npc_hidden_while_under_fog_stays_hidden_when_the_fog_lifts(board, table):
    board.fog((0, 0), (400, 400))
    lurker = board.npc("Lurker", (120, 120))
    table.do("GM", "hide_character", character=lurker, hidden=True)

    board.fog((0, 0), (400, 400), covered=False)

    assert "Lurker" not in names(table, "Star")
