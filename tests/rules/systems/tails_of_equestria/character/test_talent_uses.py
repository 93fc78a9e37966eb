import pytest

from ..playing import refused


def use(game, user, talent, **fields):
    return game.do(game.player(user), "use_talent", character=user, talent=talent, **fields)


def test_healing_touch_heals_its_roll_once_a_session(game, thimble, kite):
    game.set(kite, stamina=0)
    use(game, thimble, "Healing Touch", target=kite, dice=[4])
    assert game.stamina(kite) == 4
    with refused("spent"):
        use(game, thimble, "Healing Touch", target=kite)


def test_pony_sense_d6_has_six_uses(game, mossy):
    game.teach(mossy, "Pony Sense")
    for _ in range(6):
        use(game, mossy, "Pony Sense")
    with refused("spent"):
        use(game, mossy, "Pony Sense")


def test_each_further_hop_makes_a_teleport_harder(game, thimble):
    game.teach(thimble, "Teleport", 8)
    use(game, thimble, "Teleport", further=2, dice=[6])
    assert (game.judged.contest.difficulty, game.outcome) == (7, (6, "failure"))


def test_breaking_a_d6_forcefield_is_body_against_6(game, thimble, goat):
    game.teach(thimble, "Forcefield")
    use(game, thimble, "Forcefield", target=goat, dice=[5])
    assert (game.judged.contest.difficulty, game.outcome) == (6, (5, "failure"))


def test_an_npcs_forcefield_keeps_its_die_secret(game, mossy, goat):
    game.teach(goat, "Forcefield")
    use(game, goat, "Forcefield", target=mossy)
    assert game.view("Juniper").prompts[0].question.contest.difficulty == 0


@pytest.mark.parametrize(("dice", "left"), [([6, 2], (10, 8)), ([1, 4], (7, 12)), ([2, 4], (10, 12))])
def test_a_stun_ray_deals_the_difference_or_backfires(game, thimble, goat, dice, left):
    game.teach(thimble, "Stun Ray")
    use(game, thimble, "Stun Ray", target=goat, dice=dice)
    if game.asking:
        game.answer("accept_result")
    assert (game.stamina(thimble), game.stamina(goat)) == left


def test_the_stare_is_against_mind_once_a_target_an_adventure(game, kite):
    owl = game.npc(mind=12)
    game.teach(kite, "The Stare", 20)
    use(game, kite, "The Stare", target=owl, dice=[12, 11])
    with refused("already had"):
        use(game, kite, "The Stare", target=owl)
    game.do("GM", "end_adventure", characters=[kite])
    use(game, kite, "The Stare", target=owl, dice=[12, 11])
    assert game.outcome == (12, "success")


def test_a_use_needs_the_right_talent_and_target(game, thimble):
    game.teach(thimble, "Stun Ray")
    for talent, target, words in (
        ("Telekinesis", None, "in a test"),
        ("Stun Ray", None, "Choose whom"),
        ("Stun Ray", thimble, "somebody else"),
    ):
        with refused(words):
            use(game, thimble, talent, target=target)
