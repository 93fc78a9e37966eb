from rules.systems.fallout_equestria.growth import MOST_COUNTERS

from .playing import refused


def test_a_sheet_has_room_for_so_many_counters(table):
    pony = table.pony()
    for number in range(MOST_COUNTERS):
        table.gm("set_counter", character=pony, label=f"Counter {number}", value=1)

    with refused("counters at most"):
        table.gm("set_counter", character=pony, label="One more", value=1)


def test_a_new_counter_needs_a_number(table):
    with refused("Give Radiation a number"):
        table.gm("set_counter", character=table.pony(), label="Radiation")


def test_an_attribute_is_not_altered_by_nothing(table):
    with refused("how much"):
        table.gm("alter_attribute", character=table.pony(), attribute="STR", by=0)


def test_the_form_counts_the_skill_points_left(table):
    pony = table.pony(skill_points=12)
    assert table.preview("Juniper", "spend_skill_points", character=pony, points={"Sneak": 4, "Melee": 5}) == 3
