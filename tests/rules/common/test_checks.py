"""What a called check does alike in every game."""

import pytest

from rules.common.checks import WaitingCheck
from rules.common.choosing import MOST_CHOSEN
from rules.engine import Refusal, parse
from tests.rules.sandbox import Sandbox

TERMS = {
    "fallout_equestria": {"test": "Sneak"},
    "freeform": {"saved": "Dodge"},
    "magical_girl": {"using": "Fitness"},
    "roleplaying_is_magic": {"basis": ["body"]},
    "tails_of_equestria": {},
    "tecc": {},
}
every_game = pytest.mark.parametrize("game", TERMS)


def call(table, game, *characters, dice=()):
    return table.do("GM", "call_check", characters=list(characters), doing="Cross the ford", dice=dice, **TERMS[game])


def waited_for(table):
    return [each for prompt, _ in table.table.questions(WaitingCheck) for each in prompt.characters]


@every_game
def test_with_nobody_ticked_the_whole_party_rolls(game):
    table = Sandbox(game, sample=True)
    before = waited_for(table)

    entry = call(table, game)

    assert waited_for(table) == before + [each.id for each in table.table.party]
    assert len(entry.events) == 1


@every_game
def test_with_nobody_ticked_and_no_party_the_gm_is_asked_to_choose(game):
    table = Sandbox(game, sample=True)
    for character in table.table.party:
        table.do("GM", "retire_character", character=character)

    with pytest.raises(Refusal, match="The party is not here"):
        call(table, game)


def test_the_whole_party_leaves_out_those_who_cannot_roll():
    table = Sandbox("tails_of_equestria", sample=True)
    fainted, *awake = table.table.party
    table.do("GM", "hardship", characters=[fainted], cause="fatigue", amount=99)

    call(table, "tails_of_equestria")

    assert waited_for(table) == [each.id for each in awake]


@every_game
def test_the_limit_is_the_same(game):
    with pytest.raises(Refusal, match=str(MOST_CHOSEN)):
        call(Sandbox(game, sample=True), game, *range(MOST_CHOSEN + 1))


@pytest.mark.parametrize("game", [each for each in TERMS if each != "freeform"])
def test_players_hear_of_their_character_but_not_of_a_hidden_npc(game):
    table = Sandbox(game, sample=True)
    pony = table.table.party[0]
    npc = next(each for each in table.table.cast if each.npc and each.sheet)
    table.do("GM", "hide_character", character=npc, hidden=True)

    entry = call(table, game, pony, npc, dice=[2] if game == "tails_of_equestria" else [])

    heard, whole = (repr(entry.seen_by(table.view(seat)).events[0]) for seat in ("Juniper", "GM"))
    assert pony.name in heard
    assert npc.name not in repr(entry.seen_by(table.view("Juniper")))
    assert npc.name in whole


@every_game
def test_the_gm_can_waive_a_check(game):
    table = Sandbox(game, sample=True)
    before = waited_for(table)
    call(table, game, table.table.party[0])

    entry = table.do("GM", "waive_check", prompt=table.table.prompts[-1])

    assert (waited_for(table), entry.faces) == (before, ())


@pytest.mark.parametrize("game", [each for each in TERMS if each != "tecc"])
def test_a_player_cannot_pass_where_the_game_does_not_allow_it(game):
    table = Sandbox(game, sample=True)
    call(table, game, next(each for each in table.table.party if each.seat == table.seat("Juniper").id))

    with pytest.raises(Refusal, match="Only the GM"):
        table.do("Juniper", "pass_check", prompt=table.table.prompts[-1])


def test_the_bases_are_not_commands():
    with pytest.raises(Refusal, match="no such command"):
        parse("freeform", "base_call_check", {})


def test_a_magical_girl_call_does_not_say_what_an_npc_rolls():
    table = Sandbox("magical_girl", sample=True)

    entry = call(table, "magical_girl", table.character("Madame Aubépine"))

    assert entry.events[0].text == "The GM calls on Madame Aubépine to roll a check: Cross the ford."
