import pytest

from rules.engine import UNSEEN, Refusal

from ..playing import card

BODY = {"attributes": ["body"]}


def attack(game, aggressor, defender, die, claim=BODY):
    return game.act(aggressor, "loose_check", opponent=defender, claim=claim, dice=[die])


@pytest.mark.parametrize(
    ("attacks", "defends", "holds"), [(10, 10, True), (10, 9, False), (20, 19, False), (20, 20, True), (2, 1, False)]
)
def test_the_defender_must_meet_the_aggressors_total(game, wren, bramble, attacks, defends, holds):
    attack(game, wren, bramble, attacks)

    assert card(game.answer(bramble, "defend", claim=BODY, dice=[defends])).succeeded == holds


def test_an_aggressors_natural_1_needs_no_defence(game, wren, bramble):
    attack(game, wren, bramble, 1)

    assert game.table.prompts == []


def test_nobody_opposes_themselves(game, wren):
    with pytest.raises(Refusal, match="somebody else"):
        game.state(wren, opponent=wren)


def test_a_stated_task_may_be_opposed_and_then_has_no_difficulty(game, wren, bramble):
    prompt = game.state(wren, opponent=bramble)
    assert game.preview("GM", "allow_task", prompt=prompt).odds == {}
    game.do("GM", "allow_task", prompt=prompt)

    check = card(game.answer(wren, "answer_check", dice=[5]))

    assert (check.verdict, game.prompt.question.difficulty.target) == (None, 7)


def test_an_npc_with_no_stats_rolls_a_bare_die(game, wren):
    guard = game.npc("Guard")
    attack(game, wren, guard, 10)

    assert card(game.answer(guard, "defend", dice=[12])).total == 12


def test_players_learn_an_npcs_verdict_and_none_of_its_numbers(game, wren):
    guard = game.npc("Guard", mind=1, body=7, heart=1)
    attack(game, wren, guard, 10)
    assert game.view("Juniper").prompts == []

    [heard] = game.heard("Juniper", game.answer(guard, "defend", claim=BODY, dice=[5]))

    assert (heard.verdict, heard.total, heard.parts, heard.faces) == ("success", None, (), ())


def test_a_hidden_aggressor_stays_unseen(game, wren):
    attacked = attack(game, game.npc(hidden=True, mind=1, body=7, heart=1), wren, 10)
    asked = game.view("Juniper").prompts[0].question

    [defended] = game.heard("Juniper", game.answer(wren, "defend", claim=BODY, dice=[15]))

    assert game.heard("Juniper", attacked) == []
    assert (asked.opponent, asked.difficulty.base) == (defended.opponent, defended.difficulty.base) == (UNSEEN, None)


def test_the_sidelined_cannot_defend(game, wren):
    attack(game, wren, game.pony("Bramble", energy=0), 10)

    assert game.table.prompts == []
