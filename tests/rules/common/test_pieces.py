from types import SimpleNamespace

import pytest

from rules.common.mobs import in_mobs, mob_label
from rules.common.pieces import Health, health_of, piece_of
from rules.common.turn_order import docked, slots
from rules.engine import Refusal
from rules.library import listings
from rules.library.npcs import NpcTemplate
from rules.library.packs import write_pack
from rules.maps import distance
from rules.maps.nearby import by_distance
from rules.story.pictures import Picture
from tests.rules.maps.board import IMAGE, Board
from tests.rules.sandbox import Sandbox


def npcs(*names):
    return [SimpleNamespace(id=id, name=name, npc=True) for id, name in enumerate(names)]


def add(table, count=1, **fields):
    preset = next(iter(table.table.system.npc_presets(table.table)))
    table.do("GM", "add_npc", preset=preset, name="Raider", count=count, **fields)
    return table.table.cast[-count:]


def test_a_mob_is_the_npcs_whose_names_differ_only_by_a_number():
    cast = npcs("Raider", "Wasp 1", "raider 2", "Wasp 2", "Raider Boss", "7")

    assert [mob_label(mob) for mob in in_mobs(cast)] == ["Raider ×2", "Wasp 1, 2", "Raider Boss", "7"]


def test_players_characters_are_never_a_mob():
    twins = [SimpleNamespace(id=id, name=f"Clone {id}", npc=False) for id in (1, 2)]

    assert len(in_mobs(twins)) == 2


@pytest.mark.parametrize(
    ("stamina", "exact", "seen"),
    [
        (8, 100, Health("Unhurt", 100)),
        (7, 88, Health("Hurt", 66)),
        (5, 63, Health("Hurt", 66)),
        (4, 50, Health("Badly hurt", 33)),
        (1, 13, Health("Badly hurt", 33)),
        (0, 0, Health("Down", 0)),
    ],
)
def test_players_get_one_of_four_words_and_a_ring_that_says_no_more(stamina, exact, seen):
    table = Sandbox("tails_of_equestria", sample=True)
    [npc] = add(table)
    table.arrange(lambda draft: draft.update(draft.track(npc, "stamina"), current=stamina))

    assert health_of(table.view("Juniper"), npc.id) == seen
    assert health_of(table.view("GM"), npc.id).ring == exact


@pytest.mark.parametrize(
    "game", ["roleplaying_is_magic", "tails_of_equestria", "fallout_equestria", "magical_girl", "freeform"]
)
def test_a_new_npc_is_unhurt_and_a_hidden_one_has_no_health_for_players(game):
    table = Sandbox(game, sample=True)
    [seen], [hidden] = add(table), add(table, hidden=True)

    assert health_of(table.view("Juniper"), seen.id) == Health("Unhurt", 100)
    assert health_of(table.view("Juniper"), hidden.id) is None


def test_the_gm_sets_the_side_of_one_npc_or_of_its_mob():
    table = Sandbox("fallout_equestria", sample=True)
    mob = add(table, 3)

    def sides():
        return [piece_of(table.view("Juniper"), each.id).side for each in mob]

    table.do("GM", "set_side", character=mob[1], side="friend")
    assert sides() == ["foe", "friend", "foe"]
    table.do("GM", "set_side", character=mob[1], side="neutral", whole_mob=True)
    assert sides() == ["neutral"] * 3
    with pytest.raises(Refusal, match="always a friend"):
        table.do("GM", "set_side", character=table.table.party[0], side="foe")


def test_a_mob_shares_one_face_on_the_strip_and_one_place_in_the_gms_dock():
    table = Sandbox("fallout_equestria", sample=True)
    mob = add(table, 3)
    rolls = [1 if each in mob else 99 for each in table.table.cast if each.sheet and each not in mob[1:]]

    table.do("GM", "start_fight", dice=rolls)

    first = slots(table.view("Juniper"))[0]
    assert (first.label, first.turn.state) == ("Raider 1, 2, 3", "acting")
    assert docked(table.view("GM")) == (mob[0].id,)


def portraits(table, mob):
    return [bool(table.table.character(each).portrait) for each in mob]


def test_one_portrait_serves_a_mob_and_those_who_join_it():
    table = Sandbox("fallout_equestria", sample=True)
    mob = add(table, 3)

    table.do("GM", "add_picture", owner=mob[0], image=IMAGE.model_dump())
    assert portraits(table, mob + add(table)) == [True, False, False, False]
    table.do("GM", "add_picture", owner=mob[0], image=IMAGE.model_dump(), whole_mob=True)
    assert portraits(table, mob + add(table)) == [True] * 4


def test_a_newcomer_in_plain_sight_does_not_show_a_hidden_mobs_portrait():
    table = Sandbox("fallout_equestria", sample=True)
    table.do("GM", "add_picture", owner=add(table, 2, hidden=True)[0], image=IMAGE.model_dump(), whole_mob=True)

    assert portraits(table, add(table) + add(table, hidden=True)) == [False, True]


def test_a_template_keeps_a_portrait_and_a_side_and_its_pack_names_no_file():
    table = Sandbox("fallout_equestria", sample=True)
    [npc] = add(table)
    table.do("GM", "add_picture", owner=npc, image=IMAGE.model_dump())
    table.do("GM", "set_side", character=npc, side="friend")
    table.do("GM", "save_npc", character=npc)
    table.do("GM", "remove_picture", picture=table.table.children(Picture, npc.id)[0])
    listing = listings(table.table, NpcTemplate)[-1]

    table.do("GM", "make_npc", listing=listing)

    made = table.table.cast[-1]
    assert (made.portrait, made.side) == (IMAGE.version, "friend")
    assert IMAGE.stem not in write_pack(table.table)
    table.do("GM", "remove_listing", listing=listing)
    assert not table.table.children(Picture, listing.id)


def test_height_counts_towards_distance_and_the_list_gives_bearings():
    table = Sandbox("fallout_equestria", sample=True)
    board = Board(table)
    pony = board.pony(at=(425, 425))
    bat, rat = board.npc("Bat", (625, 425)), board.npc("Rat", (275, 275))
    board.npc("Shade", (475, 425), hidden=True)

    board.do("GM", "fly_token", character=bat, by=3)
    board.do("GM", "fly_token", character=rat, by=-1)

    assert distance(table.table, pony, bat) == 25
    assert by_distance(table.view("Juniper"), board.map, pony.id) == [
        (pony.id, ""),
        (rat.id, "21 ft north-west"),
        (bat.id, "25 ft east"),
    ]
