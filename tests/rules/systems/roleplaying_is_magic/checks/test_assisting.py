import pytest

from rules.engine import Refusal

from ..playing import card, parts


def assisted(game, pony, count):
    prompt = game.call(pony)
    for number in range(count):
        game.act(game.pony(f"Friend {number}"), "assist", prompt=prompt)
    return prompt


@pytest.mark.parametrize(("friends", "bonus"), [(1, 1), (2, 3), (3, 6), (4, 10), (5, 15)])
def test_each_friend_adds_one_more_than_the_last(game, wren, friends, bonus):
    assisted(game, wren, friends)

    assert parts(card(game.answer(wren, "answer_check", dice=[10])))["Harmony"] == bonus


def test_a_sixth_friend_is_refused(game, wren):
    with pytest.raises(Refusal, match="No more than 5"):
        assisted(game, wren, 6)


def test_nobody_assists_themselves(game, wren):
    with pytest.raises(Refusal, match="already part"):
        game.act(wren, "assist", prompt=game.call(wren))


def test_a_friend_assists_one_task_once(game, wren, bramble):
    game.act(bramble, "assist", prompt=game.call(wren))

    with pytest.raises(Refusal, match="is assisting"):
        game.act(bramble, "assist", prompt=game.prompt)


def test_assisting_takes_the_friends_action(game, wren, bramble):
    game.group_turn()
    game.act(wren, "gather_friends", claim={"attributes": ["body"]})
    game.act(bramble, "assist", prompt=game.prompt)
    assert game.badges(bramble) == ["Assisting"]

    game.answer(wren, "answer_check", claim={"attributes": ["body"]}, dice=[10])

    assert game.badges(wren) == game.badges(bramble) == ["Acted"]


def test_a_friend_may_stop_before_the_roll(game, wren, bramble):
    game.act(bramble, "assist", prompt=game.call(wren))
    game.act(bramble, "stop_assisting", prompt=game.prompt)

    assert game.prompt.question.helpers == ()
    with pytest.raises(Refusal, match="not assisting"):
        game.act(bramble, "stop_assisting", prompt=game.prompt)


def test_a_helper_sidelined_before_the_roll_adds_nothing(game, wren, bramble):
    game.act(bramble, "assist", prompt=game.call(wren))
    game.set(bramble, energy=0)

    assert parts(card(game.answer(wren, "answer_check", dice=[10]))) == {"Body": 2}


def test_a_hidden_npc_cannot_assist(game, wren):
    with pytest.raises(Refusal, match="Reveal"):
        game.act(game.npc(hidden=True), "assist", prompt=game.call(wren))
