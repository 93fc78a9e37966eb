import pytest

from rules.engine import Refusal

from ..playing import parts


@pytest.mark.parametrize(
    ("choices", "xp"),
    [
        ({"race": "earth_pony", "age": "foal", "points": {"mind": 1}}, 10),
        ({"race": "pegasus", "age": "colt", "points": {"mind": 2}}, 25),
        ({"race": "earth_pony", "points": {"mind": 3}}, 60),
        ({"race": "dragon", "points": {"mind": 2}}, 15),
        ({"race": "dragon", "dragon_age": "drake", "drake_talent": "Fast", "points": {"mind": 3}}, 35),
    ],
)
def test_starting_xp(game, choices, xp):
    assert game.build(**choices).sheet.xp == xp


def test_a_pegasus_shares_heart_between_flight_attributes(game):
    sheet = game.build(race="pegasus", points={"heart": 3}, flight={"aerobatics": 2, "weathercraft": 1}).sheet

    assert (sheet.wings.model_dump(), sheet.wing_power) == ({"aerobatics": 5, "weathercraft": 2, "points": 2}, 7.5)


def test_the_higher_flight_attribute_goes_on_top_of_the_primary(game):
    pony = game.pony(wings={"aerobatics": 3, "weathercraft": 5})

    assert parts(game.check(pony, flight=["aerobatics", "weathercraft"], dice=[9])) == {"Body": 2, "Weathercraft": 5}


def test_a_unicorn_starts_with_telekinesis_and_points_by_mind(game):
    sheet = game.build(race="unicorn", points={"mind": 3}, aspects=["Light", "Animate"]).sheet

    assert (sheet.magic.aspects, sheet.free_points) == (("Animate", "Telekinesis", "Light"), {"aspect": 5, "spell": 12})
    assert [(spell.name, spell.level) for spell in sheet.spells] == [("Telekinesis", 1)]


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"race": "pegasus", "flight": {"aerobatics": 3}}, "1 flight point too many"),
        ({"race": "unicorn", "aspects": ["Air", "Body", "Heat", "Mind"]}, "1 aspect too many"),
        ({"race": "unicorn", "aspects": ["Move the Heavens"]}, "The GM decides"),
    ],
)
def test_the_builder_keeps_to_a_races_gifts(game, choices, reason):
    with pytest.raises(Refusal, match=reason):
        game.build(points={"body": 3}, **choices)


def test_only_a_grown_pony_adds_heart_for_reputation(game):
    mare = game.build(race="pegasus", points={"heart": 3}, known_in="Millbrook")
    filly = game.build("Pip", race="pegasus", age="filly", points={"heart": 2}, known_in="Millbrook")

    assert parts(game.check(mare, reputation=True, dice=[9]))["Reputation"] == 5
    with pytest.raises(Refusal, match="Only a mare or a stallion"):
        game.act(filly, "reword_sheet", known_in="Millbrook")
    assert filly.sheet.known_in == ""


def test_a_dragon_has_body_tools_and_dragonheart(game):
    dragon = game.build(race="dragon", points={"heart": 2}, tail="Spade")

    tools = {tool.name: (tool.kind, tool.properties.grade) for tool in game.table.tools(dragon)}
    assert tools == {
        "Tail spade": ("device", "appropriate"),
        "Fire breath": ("device", "appropriate"),
        "Scales": ("equipment", "appropriate"),
    }
    assert dragon.sheet.dragon.dragonheart == 4


@pytest.mark.parametrize(("die", "bonus"), [(2, 1), (8, 2), (9, 3), (19, 5)])
def test_an_equestrian_dragons_purpose_is_a_quarter_of_the_die(game, die, bonus):
    dragon = game.build(race="dragon", points={"heart": 2}, heritage="equestrian")

    assert parts(game.check(dragon, purpose=True, dice=[die]))["Special Purpose"] == bonus
