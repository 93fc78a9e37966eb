"""Acting from a token. Each Wolf stands nearest to the member of the party in its own row."""

from fractions import Fraction

import pytest

from rules.dice import odds
from rules.engine import Refusal
from rules.systems.freeform.conflict.turns import sharing_the_turn
from rules.systems.roleplaying_is_magic.checks.dice import chance_to_overcome
from rules.systems.tails_of_equestria.checks.dice import Die, Pool, explode, throw
from rules.systems.tails_of_equestria.checks.opposed import chance_to_win
from tests.rules.sandbox import Sandbox
from tests.scenarios.token_actions import Field


def fight_in(game):
    table = Sandbox(game, sample=True)
    field = Field(table)
    return table, field.party, field.wolves


def asked(table):
    return sorted(id for prompt in table.table.prompts for id in prompt.characters)


def stamina(table, character):
    return table.table.track(character, "stamina").current


@pytest.mark.parametrize(("ours", "theirs"), [([[4]], [[8]]), ([[6], [6]], [[4]]), ([[6, 4]], [[12]]), ([[4]], [[4]])])
def test_the_odds_of_a_challenge_are_those_of_every_way_the_dice_can_fall(ours, theirs):
    sides = [tuple(Pool(dice=tuple(Die(label="", sides=n) for n in dice)) for dice in side) for side in (ours, theirs)]

    def wins(source):
        first = [[throw(pool, source) for pool in side] for side in sides]
        needed = [max(each.rank for each in side)[1] + 1 for side in reversed(first)]
        us, them = (
            max(explode(pool, thrown, target, False, source).rank for pool, thrown in zip(side, throws, strict=True))
            for side, throws, target in zip(sides, first, needed, strict=True)
        )
        return us[0] and us > them

    assert chance_to_win(*sides, False) == odds(wins)[True]


def test_a_pony_scuffles_in_one_command_and_a_friend_opens_another_group_in_the_same_round():
    table, (mossy, star, _), wolves = fight_in("tails_of_equestria")
    table.do("Juniper", "take_on", character=mossy, target=wolves[0], dice=[2, 3])
    table.do("Star", "take_on", character=star, target=wolves[1], dice=[2, 3])

    assert [stamina(table, each) for each in wolves] == [5, 5, 8]
    assert table.table.scene.state.round == 1

    table.do("Juniper", "take_on", character=mossy, target=wolves[0], dice=[2, 4, 2])

    assert stamina(table, wolves[0]) == 1
    assert (table.table.scene.state.round, asked(table)) == (2, [star.id])


def test_a_mob_joins_a_scuffle_with_one_card_for_each_pony_and_one_retcon_reverses_it():
    table, party, wolves = fight_in("tails_of_equestria")
    entry = table.do("GM", "take_on", character=wolves[0], with_mob=True, dice=[2, 2, 2])

    assert table.table.scene.state.groups() == [((p.id,), (w.id,)) for w, p in zip(wolves, party, strict=True)]
    assert asked(table) == [each.id for each in party]

    table.do("GM", "retcon", entry=entry.id)

    assert (table.table.scene.state, asked(table)) == (None, [])


def test_newcomers_add_their_dice_to_a_roll_that_is_still_open():
    table, party, wolves = fight_in("tails_of_equestria")
    table.do("GM", "take_on", character=wolves[0], target=party[0], dice=[2])
    table.do("GM", "take_on", character=wolves[0], target=party[0], with_mob=True, dice=[3, 4])

    assert asked(table) == [party[0].id]
    assert sorted(each.throw.result for each in table.prompt.question.contest.entrants if each.throw) == [2, 3, 4]


def test_a_player_gets_no_odds_from_an_npcs_dice_and_cannot_scuffle_with_a_friend():
    table, party, wolves = fight_in("tails_of_equestria")
    fields = {"character": party[0], "target": wolves[0]}
    (players,), (gms,) = (table.preview(seat, "take_on", **fields) for seat in ("Juniper", "GM"))

    assert players.chance is None
    assert dict(players.by_die)[4] == gms.chance
    with pytest.raises(Refusal, match="Only the GM"):
        table.do("Juniper", "take_on", character=party[0], target=party[1])


def test_a_mobs_threat_is_one_reaction_for_its_target_and_ends_the_gms_turn():
    table, party, wolves = fight_in("roleplaying_is_magic")
    table.do("GM", "start_action")
    table.do("GM", "menace", character=wolves[0], target=party[1], with_mob=True)

    assert asked(table) == [party[1].id]
    assert table.prompt.question.danger == "Wolf 1, 2, 3 attack"
    assert table.table.scene.state.phase == "reactions"


def test_an_opposed_check_between_equals_favours_the_defender():
    """On 2 to 19 the aggressor beats that many faces less one, and on a 20 all but another."""
    assert chance_to_overcome(0, 0, talent=False, purpose=False) == Fraction(sum(range(1, 19)) + 19, 400)


def test_like_npcs_share_one_initiative_and_their_turn_passes_when_the_last_has_acted():
    table, party, wolves = fight_in("freeform")
    table.do("GM", "roll_initiative", dice=[10, 1, 1, 20, 1])
    assert sharing_the_turn(table.table) == tuple(each.id for each in wolves)

    table.do("GM", "roll_at", character=wolves[1], saved="Force", dice=[5])
    assert sharing_the_turn(table.table) == (wolves[0].id, wolves[2].id)

    before = table.table.track(party[0], "health").current
    table.do(
        "GM", "roll_at", character=wolves[0], with_mob=True, saved="Force", number=12, harm="Dodge", dice=[15, 2, 3]
    )
    assert table.table.track(party[0], "health").current == before - 3
    assert sharing_the_turn(table.table) == (party[0].id,)


def test_an_opposed_roll_in_tecc_is_won_outright_a_little_under_half_the_time_between_equals():
    table, party, wolves = fight_in("tecc")

    assert table.preview("Juniper", "oppose", character=party[0], target=wolves[0])[0] == Fraction(19, 40)
