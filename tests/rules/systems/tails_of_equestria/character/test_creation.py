import pytest

from rules.engine import Seat

from ..playing import LISTED, Game, refused


def dice(sheet):
    return {each.title: each.die for each in sheet.talents}


def test_three_players_and_the_gm_start_with_4_tokens_each():
    game = Game(sample=False)
    ponies = [game.build(seat, name=f"{seat}’s") for seat in ("Juniper", "Star", "Star Petal")]
    assert [(game.tokens(each), game.bits(each), game.stamina(each)) for each in ponies] == [(4, 400, 10)] * 3


def test_one_player_and_the_gm_start_with_2():
    game = Game(sample=False)
    game.arrange(lambda table: [table.update(game.seat(name), removed=True) for name in ("Star", "Star Petal")])
    assert game.tokens(game.build()) == 2


def test_a_newcomer_brings_everypony_a_token_once(game):
    game.arrange(lambda table: table.add(Seat, name="Robin", role="player"))
    game.build("Robin")
    game.build("Robin", name="Another")
    assert [game.tokens(each) for each in game.table.party] == [5] * 5


@pytest.mark.parametrize(
    ("kind", "stronger", "body", "mind", "stamina"),
    [(1, "mind", 6, 6, 12), (1, "body", 8, 4, 12), (2, "mind", 4, 6, 10), (4, "body", 8, 4, 10), (5, "mind", 4, 6, 12)],
)
def test_traits_and_stamina_follow_the_kind(game, kind, stronger, body, mind, stamina):
    fern = game.build(kind=kind, stronger=stronger, special={"own": "Baking"})
    assert (fern.sheet.body, fern.sheet.mind, fern.sheet.charm, game.stamina(fern)) == (body, mind, 6, stamina)


@pytest.mark.parametrize("special", [{"listed": "Fly"}, {"own": "  FLY "}])
def test_a_pegasus_whose_special_talent_is_flying_has_a_d8(game, special):
    assert dice(game.build(special=special).sheet) == {"Fly": 8}


def test_other_kinds_get_their_quirk_and_no_special_talent(game):
    sheet = game.build(kind=11, quirks=[]).sheet
    assert (dice(sheet), sheet.quirks) == ({"Morph": 6, "Fly": 4, "Telekinesis": 4, "Stout Heart": 4}, ("Changeling",))


@pytest.mark.parametrize(("kind", "stamina", "talent"), [(3, 8, "Fly"), (1, 10, "Stout Heart")])
def test_level_0(game, kind, stamina, talent):
    game.house_rule(starting_level=0)
    fern = game.build(kind=kind)
    assert (game.stamina(fern), dice(fern.sheet)) == (stamina, {talent: 4})


def test_a_higher_starting_level_leaves_levels_to_take(game):
    game.house_rule(starting_level=3)
    assert game.build().sheet.levels_due == 2


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"name": " "}, "a name"),
        ({"element": None}, "Element"),
        ({"quirks": [""]}, "a quirk"),
        ({"special": {}}, "special talent"),
        ({"special": {"own": "teleport"}}, "only for unicorn"),
        ({"special": {"own": "Body"}}, "is a trait"),
        ({"special": {"listed": "Keen Knowledge"}}, "Say what"),
        ({"special": {"listed": "Speak with Animals", "speciality": "cats, owls and bees"}}, "one kind of animal"),
        (
            {"wares": [LISTED[name] for name in ("Cart", "Climbing kit", "Light barding", "Metal barding")]},
            "100 bits more",
        ),
        ({"kind": 99}, "no longer on offer"),
    ],
)
def test_an_unfinished_or_illegal_build_is_refused(game, choices, words):
    with refused(words):
        game.build(**choices)


def test_the_gm_may_open_every_talent(game):
    game.house_rule(any_talent=True)
    assert dice(game.build(special={"listed": "Teleport"}).sheet) == {"Fly": 6, "Teleport": 6}


def test_shopping_comes_out_of_the_starting_bits(game):
    game.house_rule(starting_bits=100)
    assert game.preview("Juniper", "build_pony", wares=[LISTED["Lamp"]]).bits == 90
    fern = game.build(wares=[LISTED["Lamp"], LISTED["Lamp"], LISTED["Ponybalm"]])
    assert (game.bits(fern), [(each.name, each.quantity) for each in game.table.tools(fern)]) == (
        40,
        [("Lamp", 1), ("Ponybalm", 5)],
    )


def test_an_npc_is_a_preset_with_changes(game):
    sheet = game.npc(preset="Beast", mind=8).sheet
    assert (sheet.body, sheet.mind, sheet.charm) == (12, 8, 4)
    with refused("Choose a kind"):
        game.npc(preset="Teapot")
