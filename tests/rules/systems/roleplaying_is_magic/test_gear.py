import pytest

from rules.engine import Refusal

from .playing import card, parts, struck


@pytest.mark.parametrize(("grade", "bonus"), [("useless", 0), ("makeshift", 1), ("appropriate", 2), ("superior", 4)])
def test_a_tool_is_graded_for_each_use(game, wren, grade, bonus):
    crowbar = game.tool(wren, "Crowbar")

    assert parts(game.check(wren, tools=[crowbar], grades={crowbar.id: grade}, dice=[10]))["Crowbar"] == bonus


def test_the_five_types_stack_whoever_holds_them(game, wren):
    owners = {"item": wren, "device": None, "equipment": wren, "vehicle": None, "location": game.table.scene}
    tools = [game.tool(owner, kind.title(), kind) for kind, owner in owners.items()]

    assert game.check(wren, tools=tools, dice=[10]).total == 10 + 2 + 5 * 2
    assert [game.left(tool) for tool in tools] == [0, 1, 1, 1, 1]


def test_the_lesser_of_one_type_is_struck_out_and_not_consumed(game, wren):
    cake, tonic = game.tool(wren, "Cake", "item", "makeshift"), game.tool(wren, "Tonic", "item", "superior")

    check = game.check(wren, tools=[cake, tonic], dice=[10])

    assert (check.total, struck(check)) == (16, ["Cake"])
    assert (game.left(cake), game.left(tonic)) == (1, 0)


def test_a_friends_tool_is_not_at_hand(game, wren, bramble):
    with pytest.raises(Refusal, match="does not have"):
        game.check(wren, tools=[game.tool(bramble, "Axe")], dice=[])


def test_the_partys_last_item_is_spent_once(game, wren, bramble):
    flare = game.tool(None, "Flare", "item")
    game.check(wren, tools=[flare], dice=[10])

    with pytest.raises(Refusal, match="does not have"):
        game.check(bramble, tools=[flare], dice=[])


def test_an_appropriate_hindrance_adds_2_to_the_difficulty_and_cannot_help(game, wren):
    field = game.tool(game.table.scene, "Open field", "location")
    game.call(wren, difficulty={"step": 15, "hindering": {field.id: "appropriate"}})

    check = card(game.answer(wren, "answer_check", claim={"tools": [field]}, dice=[14]))

    assert (check.total, check.difficulty.target, check.verdict) == (16, 17, "failure")


def test_a_tool_says_its_usual_grade(game, wren):
    assert game.tool(wren, "Stick", grade="makeshift").properties.summary == "usually makeshift, +1"
