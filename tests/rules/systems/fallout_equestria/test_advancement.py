from .playing import refused


def test_an_attribute_is_not_altered_by_nothing(table):
    with refused("how much"):
        table.gm("alter_attribute", character=table.pony(), attribute="STR", by=0)


def test_the_form_counts_the_skill_points_left(table):
    pony = table.pony(skill_points=12)
    assert table.preview("Juniper", "spend_skill_points", character=pony, points={"Sneak": 4, "Melee": 5}) == 3
