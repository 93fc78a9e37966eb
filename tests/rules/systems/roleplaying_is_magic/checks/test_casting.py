import pytest

from rules.engine import Refusal

from ..playing import card, parts

GLOW = {"aspects": ["Forge", "Light"], "ranges": ["contact"], "durations": ["temporary"]}  # Difficulty 3
BLAZE = {"aspects": ["Animate", "Forge", "Heat"], "ranges": ["amniomorphic"], "durations": ["temporary"]}  # 5
IMPROVISED = {"improvise": True, "design": GLOW}


def unicorn(game, **facts):
    spells = [{"name": "Blaze", "level": 2, **BLAZE}]
    return game.pony("Inkwell", race="unicorn", magic={"aspects": ["Forge", "Light"]}, spells=spells, **facts)


def lost(game, pony):
    return tuple((track := game.table.track(pony, key)).maximum - track.current for key in ("willpower", "energy"))


def test_a_known_spell_adds_its_level_and_uses_mind_by_default(game):
    check = card(game.act(unicorn(game), "loose_check", claim={"spell": "Blaze"}, against=15, dice=[10]))

    assert (parts(check), check.verdict) == ({"Mind": 3, "Blaze": 2}, "success")


@pytest.mark.parametrize(
    ("mind", "die", "willpower"), [(4, 20, 0), (4, 19, 0), (4, 2, 1), (4, 1, 1), (5, 2, 0), (5, 1, 0)]
)
def test_a_known_spell_costs_only_on_failing_one_harder_than_mind(game, mind, die, willpower):
    pony = unicorn(game, mind=mind)

    check = game.check(pony, spell="Blaze", against=15, dice=[die])

    assert lost(game, pony) == (willpower, 0)
    assert ("the spell backfires" in check.follows) == (die == 1)


@pytest.mark.parametrize(("die", "cost"), [(20, (0, 0)), (19, (1, 0)), (2, (3, 1)), (1, (3, 1))])
def test_improvising_costs(game, die, cost):
    pony = unicorn(game)

    game.check(pony, **IMPROVISED, against=15, dice=[die])

    assert lost(game, pony) == cost


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ({"spell": "Blaze"}, "not both"),
        ({"design": {}}, "one Effect"),
        ({"design": GLOW | {"adjustment": -2}}, "Only the GM"),
        ({"design": BLAZE}, "Still needed: Animate and Heat"),
        ({"design": GLOW | {"aspects": ["Move the Heavens"]}}, "permission"),
        ({"design": GLOW | {"aspects": ["Telekinesis"]}}, "permission"),
    ],
)
def test_what_cannot_be_improvised(game, claim, reason):
    with pytest.raises(Refusal, match=reason):
        game.check(unicorn(game), **IMPROVISED | claim, dice=[])


@pytest.mark.parametrize(("die", "left"), [(15, (8, 0, 9)), (20, (9, 1, 9))])
def test_two_helpers_lend_two_aspects_for_a_willpower_each(game, die, left):
    pony, friends = unicorn(game), [game.pony("A"), game.pony("B", willpower=1), game.pony("C")]
    prompt = game.call(pony)
    for friend in friends:
        game.act(friend, "assist", prompt=prompt, lend=True)

    check = card(game.answer(pony, "answer_check", claim={"improvise": True, "design": BLAZE}, dice=[die]))

    assert tuple(game.tracks(friend, "willpower") for friend in friends) == left
    assert parts(check)["Harmony"] == 6


def test_the_gm_may_adjust_an_improvisation_and_allow_a_prime(game, wren):
    pony, design = unicorn(game), GLOW | {"aspects": ["Channel Friendship"]}
    prompt = game.state(pony, claim={"improvise": True, "design": design})
    game.act(wren, "assist", prompt=prompt, lend=True)
    game.do("GM", "allow_task", prompt=prompt, claim={"improvise": True, "design": design | {"adjustment": 3}})

    game.answer(pony, "answer_check", dice=[2])

    assert lost(game, pony) == (5, 1)


def test_aspects_are_lent_only_to_unicorns(game, wren, bramble):
    with pytest.raises(Refusal, match="unicorn"):
        game.act(bramble, "assist", prompt=game.call(wren), lend=True)


@pytest.mark.parametrize(("succeeded", "cost"), [(True, (1, 0)), (False, (3, 1))])
def test_with_no_difficulty_the_gm_says_whether_it_worked(game, succeeded, cost):
    pony = unicorn(game)
    game.check(pony, **IMPROVISED, dice=[10])

    game.do("GM", "judge_check", prompt=game.prompt, succeeded=succeeded)

    assert lost(game, pony) == cost


@pytest.mark.parametrize(("defence", "cost"), [(2, (1, 0)), (19, (3, 1))])
def test_the_defence_settles_an_opposed_spell(game, wren, defence, cost):
    pony = unicorn(game)
    game.act(pony, "loose_check", claim=IMPROVISED, opponent=wren, dice=[10])

    game.answer(wren, "defend", claim={"attributes": ["body"]}, dice=[defence])

    assert (lost(game, pony), game.table.prompts) == (cost, [])
