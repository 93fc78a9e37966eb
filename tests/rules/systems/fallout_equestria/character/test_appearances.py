from rules.systems.fallout_equestria.character.appearances import apparent_kin


def test_players_aim_at_an_npcs_own_body_outside_a_fight(table):
    brute = table.pony(race="hellhound", npc=True)
    assert apparent_kin(table.view("Star"), brute.id).biped


def test_a_fallen_npc_stays_down_for_players_after_the_fight(table):
    raider = table.pony(npc=True)
    table.fight()
    table.harm(raider, 6)
    table.gm("end_fight")
    assert table.badges(table.view("Star").character(raider), "Star") == ["Down"]


def test_badges_count_wounds_for_the_token(table):
    pony = table.pony()
    table.harm(pony, 2, "torso", "left_hind")
    assert table.badges(pony) == ["4 wounds", "2 crippled"]
