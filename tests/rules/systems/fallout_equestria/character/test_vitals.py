import pytest

from rules.systems.fallout_equestria.gear.tools import Armour

from ..playing import refused


def test_small_guns_50_and_agility_6_make_base_80(table):
    assert table[table.pony(AGI=6)].base("Small Guns") == 80


def test_agility_6_and_strength_4_give_move_initiative_and_carry(table):
    body = table[table.pony("leather", AGI=6, STR=4)]
    assert (body.move, body.initiative_shift, body.carry, body.load) == (15, 15, 140, 7)


@pytest.mark.parametrize(("level", "large", "damage"), [(1, False, 10), (3, False, 11), (40, False, 20), (1, True, 12)])
def test_damage_per_wound(table, level, large, damage):
    assert table.pony(level=level, large=large).sheet.damage_per_wound == damage


@pytest.mark.parametrize(("race", "count"), [("earth_pony", 6), ("buffalo", 7), ("griffin", 8), ("alicorn", 9)])
def test_each_location_is_a_track_that_counts_up(table, race, count):
    pony = table.pony(race=race)
    assert [track.counts_up for track in table.table.tracks(pony).values()] == [True] * count


def test_a_biped_has_arms_and_half_the_pace(table):
    body = table[table.pony(race="minotaur", AGI=8)]
    assert (body.label("left_fore"), body.label("left_hind"), body.move) == ("Left arm", "Left leg", 10)


def test_the_best_layer_counts_and_the_others_weigh(table):
    body = table[table.pony("leather", "combat", Armour(dt=2), natural_dt=3)]
    assert [body.dt(part) for part in ("torso", "left_hind", "head")] == [25, 9, 3]
    assert (body.score("AGI"), body.score("STR")) == (3, 4)


@pytest.mark.parametrize(
    ("race", "part", "test", "attack", "steps"),
    [
        ("earth_pony", "head", "Science", False, 2),
        ("earth_pony", "head", "Small Guns", True, 1),
        ("earth_pony", "head", "Energy Weapons", True, 3),
        ("earth_pony", "torso", "Big Guns", True, 2),
        ("earth_pony", "torso", "Science", False, 0),
        ("earth_pony", "left_fore", "Sneak", False, 1),
        ("earth_pony", "left_fore", "Repair", False, 0),
        ("minotaur", "left_fore", "Repair", False, 1),
        ("unicorn", "horn", "Magic", False, 3),
        ("unicorn", "left_hind", "Magic", False, 1),
        ("pegasus", "left_wing", "Flight", False, 3),
    ],
)
def test_crippling_penalties_apply_themselves(table, race, part, test, attack, steps):
    pony = table.pony(race=race)
    table.harm(pony, 2, part)
    assert table[pony].chance(test, attack=attack).rung == 2 + steps


def test_lame_legs_slow_to_a_crawl_and_a_lame_wing_grounds(table):
    pony = table.pony(race="pegasus", AGI=10)
    table.harm(pony, 2, "left_hind")
    assert (table[pony].move, table[pony].flight) == (20, 50)
    table.harm(pony, 2, "right_hind", "left_fore", "left_wing")
    assert (table[pony].move, table[pony].flight) == (5, 0)


def test_a_lost_horn_ends_magic(table):
    pony = table.pony(race="unicorn")
    table.harm(pony, 6, "horn")
    with refused("lost their horn"):
        table[pony].chance("Magic")
