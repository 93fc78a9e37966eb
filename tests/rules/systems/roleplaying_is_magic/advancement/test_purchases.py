import pytest

from rules.engine import Refusal
from rules.library import Listing
from rules.systems.roleplaying_is_magic.character.abilities import Ability

BLAZE = {"aspects": ["Animate", "Forge", "Heat"], "ranges": ["amniomorphic"], "durations": ["temporary"]}
SPARK = BLAZE | {"ranges": ["contact"], "durations": ["instant"]}
TRAINED = {"jobs": [{"name": "Cook", "level": 2}], "skills": [{"name": "Maps", "level": 2}]}


def paid(game, pony, kind, **order):
    before = game.sheet(pony)
    game.act(pony, "advance", kind=kind, **order)
    return before.xp - game.sheet(pony).xp


@pytest.mark.parametrize(
    ("kind", "order", "price", "result"),
    [
        ("skill", {"choice": "Maps"}, 3, lambda sheet: sheet.skills[0].level == 3),
        ("job", {"choice": "Cook"}, 5, lambda sheet: sheet.jobs[0].level == 3),
        ("new_skill", {"name": "Jam"}, 5, lambda sheet: sheet.skills[1].name == "Jam"),
        ("new_job", {"name": "Spy"}, 10, lambda sheet: sheet.jobs[1].name == "Spy"),
        ("primary", {"choice": "body"}, 10, lambda sheet: (sheet.body, sheet.wings.aerobatics) == (3, 2)),
        ("talent", {"choice": "Fast"}, 15, lambda sheet: sheet.talents == ("Fast",)),
        ("flight", {"choice": "weathercraft"}, 5, lambda sheet: sheet.wings.weathercraft == 4),
    ],
)
def test_prices(game, kind, order, price, result):
    pony = game.pony(xp=15, wings={"aerobatics": 2, "weathercraft": 3}, **TRAINED)

    assert paid(game, pony, kind, **order) == price
    assert result(game.sheet(pony))


def test_an_earth_pony_pays_twelve_for_three_purchases_at_five(game):
    pony = game.pony(race="earth_pony", xp=12)

    assert sum(paid(game, pony, "new_skill", name=name) for name in "ABC") == 12


def test_a_bought_primary_raises_current_secondaries_too(game):
    pony = game.pony(xp=10, energy=2)

    paid(game, pony, "primary", choice="mind")

    assert game.tracks(pony, "energy", "fortitude") == (3, 6)


def test_a_spell_costs_its_difficulty_and_goes_to_the_gm_for_review(game):
    pony = game.pony(race="unicorn", magic={}, xp=5)

    assert paid(game, pony, "new_spell", name="Blaze", design=BLAZE) == 5
    assert not game.character("Wren").approved


def test_raising_a_difficulty_four_spell(game):
    pony = game.pony(race="unicorn", magic={}, xp=30, spells=[{"name": "Blaze", **BLAZE, "adjustment": -1}])

    assert [paid(game, pony, "spell", choice="Blaze") for _ in range(6)] == [4, 4, 4, 5, 6, 7]


def test_free_points_go_first_and_at_any_time(game):
    pony = game.pony(race="unicorn", magic={"spell_points": 2, "aspect_points": 1}, xp=9)
    game.do("GM", "start_session")

    assert paid(game, pony, "new_spell", name="Blaze", design=BLAZE) == 0
    assert (paid(game, pony, "spell", choice="Blaze"), paid(game, pony, "aspect", choice="Air")) == (0, 0)
    with pytest.raises(Refusal, match="between sessions"):
        paid(game, pony, "aspect", choice="Time")


def test_mid_session_xp_is_spent_by_newcomers_the_gm_or_a_house_rule(game):
    game.do("GM", "start_session")
    veteran, newcomer = game.pony(xp=10), game.pony("Pip", xp=5, newcomer=True)

    game.do("GM", "advance", character=veteran, kind="new_skill", name="Jam")
    game.act(newcomer, "advance", kind="new_skill", name="Jam")
    game.do("GM", "edit_settings", house_rules={"advance_any_time": True})
    game.act(veteran, "advance", kind="new_skill", name="Pies")

    assert (game.sheet(veteran).xp, game.sheet(newcomer).xp) == (0, 0)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"kind": "talent", "choice": "Fast"}, "takes 15 XP"),
        ({"kind": "new_skill", "name": " MAPS "}, "already on the sheet"),
        ({"kind": "new_job"}, "Give it a name"),
        ({"kind": "flight", "choice": "aerobatics"}, "Choose what"),
        ({"kind": "aspect", "choice": "Move the Heavens"}, "The GM decides"),
        ({"kind": "new_spell", "name": "Dawn", "design": SPARK | {"aspects": ["Move the Heavens"]}}, "The GM decides"),
        ({"kind": "new_spell", "name": "Cheap", "design": SPARK | {"adjustment": -2}}, "Only the GM"),
        ({"kind": "new_spell", "name": "Empty"}, "one Effect"),
        ({"kind": "new_spell", "design": SPARK}, "Difficulty 3. Give the spell a name"),
        ({"kind": "taught_spell", "choice": "Spark, from Wren"}, "teach a dragon"),
    ],
)
def test_what_cannot_be_bought(game, order, reason):
    with pytest.raises(Refusal, match=reason):
        game.act(game.pony(race="unicorn", magic={}, xp=14, **TRAINED), "advance", **order)


def test_a_pegasus_learns_no_spells(game, wren):
    with pytest.raises(Refusal, match="Only unicorns and dragons"):
        paid(game, wren, "new_spell", name="Spark", design=SPARK)


def test_a_dragon_is_taught_within_the_limits_of_mind(game):
    known = [{"name": name, **SPARK} for name in "ABC"]
    dragon = game.pony(race="dragon", dragon={"heritage": "draconic", "dragonheart": 4}, spells=known, xp=9)
    game.pony(
        "Ink", race="unicorn", magic={}, spells=[{"name": "Blaze", **BLAZE}, {"name": "Spark", "level": 4, **SPARK}]
    )
    for kind, order, reason in (
        ("new_spell", {"name": "Spark", "design": SPARK}, "must be taught"),
        ("taught_spell", {"choice": "Blaze, from Ink", "forget": "A"}, "too hard"),
        ("taught_spell", {"choice": "Spark, from Ink"}, "one to forget"),
    ):
        with pytest.raises(Refusal, match=reason):
            paid(game, dragon, kind, **order)

    assert paid(game, dragon, "taught_spell", choice="Spark, from Ink", forget="A") == 3
    assert [(spell.name, spell.level) for spell in game.sheet(dragon).spells] == [("B", 1), ("C", 1), ("Spark", 1)]


def test_an_ability_is_bought_from_the_library_unless_it_is_hidden(game):
    pony, content = game.pony(xp=9), Ability(cost=4, bonus=2)
    shown, hidden = game.arrange(
        lambda table: [table.add(Listing, name="Daring", content=content, hidden=each) for each in (False, True)]
    )
    with pytest.raises(Refusal, match="Choose what"):
        paid(game, pony, "ability", choice=str(hidden.id))

    assert paid(game, pony, "ability", choice=str(shown.id)) == 4
    assert game.sheet(pony).abilities[0].summary == "+2"


@pytest.mark.parametrize("ending", ["end_session", "end_episode"])
def test_a_new_pony_advances_throughout_their_first_session_only(game, ending):
    pony = game.pony("Pip", xp=10, newcomer=True)
    game.do("GM", "start_session")

    game.act(pony, "advance", kind="new_skill", name="Jam")

    game.do("GM", ending)
    game.do("GM", "start_session")
    with pytest.raises(Refusal, match="between sessions"):
        game.act(pony, "advance", kind="new_skill", name="Pies")
