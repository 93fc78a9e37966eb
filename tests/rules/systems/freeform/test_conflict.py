import pytest

from rules.engine import Refusal
from rules.systems.freeform.conflict.turns import order, running


@pytest.fixture(autouse=True)
def rolled(table):
    """Maren 15, the hidden crab 15, Tobin 8, Isaude 2."""
    table.do("GM", "roll_initiative", dice=[14, 5, 2, 15])


def up(table):
    state = running(table.table)
    return state.round, table.table.character(state.turn).name


def next_turn(table, dice=()):
    state = running(table.table)
    table.do("GM", "end_turn", character=state.turn, round=state.round, dice=dice)
    return up(table)


def test_players_win_ties_and_do_not_see_the_hidden(table):
    assert [each.name for each in order(table.view("GM"))] == ["Maren", "Lamp crab", "Tobin", "Isaude"]
    assert [each.name for each in order(table.view("Star"))] == ["Maren", "Tobin", "Isaude"]


def test_a_round_passes_over_the_hidden_and_moves_the_clock(table):
    start = table.table.scene.time

    assert [next_turn(table) for _ in range(3)] == [(1, "Tobin"), (1, "Isaude"), (2, "Maren")]
    assert table.table.scene.time == start + 6


def test_a_revealed_npc_takes_its_place(table):
    table.do("GM", "hide_character", character=table.character("Lamp crab"), hidden=False)

    assert next_turn(table) == (1, "Lamp crab")


def test_a_turn_ends_once(table, maren):
    table.do("Juniper", "end_turn", character=maren, round=1)

    with pytest.raises(Refusal, match="not Maren’s turn"):
        table.do("GM", "end_turn", character=maren, round=1)


def test_the_turn_moves_on_from_someone_who_leaves(table, maren):
    table.do("GM", "retire_character", character=maren)

    assert up(table) == (1, "Tobin")
    assert table.table.system.statuses(table.table, table.character("Tobin"))[0].tone == "turn"


def test_only_latecomers_roll_again(table):
    table.do("GM", "build_character", name="Eel", npc=True)
    table.do("GM", "roll_initiative", dice=[9])

    assert next_turn(table) == (1, "Eel")
    with pytest.raises(Refusal, match="nobody here"):
        table.do("GM", "roll_initiative")


def test_a_table_may_roll_each_round_with_the_lowest_first(table):
    rules = table.table.house_rules.but(reroll=True, first="low")
    table.arrange(lambda draft: draft.update(draft.campaign, house_rules=rules))

    assert [next_turn(table), next_turn(table)] == [(1, "Isaude"), (1, "Tobin")]
    assert next_turn(table, dice=[10, 1, 20, 1]) == (2, "Tobin")


def test_the_gm_moves_someone_in_the_order(table):
    table.do("GM", "set_initiative", character=table.character("Isaude"), total=9)

    assert next_turn(table) == (1, "Isaude")


def test_the_order_ends_with_the_scene(table):
    left = table.table.scene_id
    table.do("GM", "go_live", scene=table.table.scenes("prepared")[0])

    assert table.table.scene_numbered(left).state is None
    with pytest.raises(Refusal, match="Nobody has rolled"):
        table.do("GM", "end_initiative")


def rest_of_the_round(table):
    names = []
    while (turn := next_turn(table))[0] == 1:
        names.append(turn[1])
    return names


@pytest.mark.parametrize(("name", "total"), [("Tobin", 99), ("Tobin", -9), ("Maren", -9), ("Isaude", 99)])
def test_everyone_acts_once_a_round_whoever_is_moved(table, name, total):
    assert next_turn(table) == (1, "Tobin")

    table.do("GM", "set_initiative", character=table.character(name), total=total)

    assert up(table) == (1, "Tobin")
    assert rest_of_the_round(table) == ["Isaude"]


def test_whoever_joins_above_the_turn_still_acts_that_round(table):
    next_turn(table)
    table.do("GM", "build_character", name="Eel", npc=True)
    table.do("GM", "roll_initiative", dice=[20])
    table.do("GM", "hide_character", character=table.character("Lamp crab"), hidden=False)

    assert rest_of_the_round(table) == ["Eel", "Lamp crab", "Isaude"]


def test_leaving_and_coming_back_gives_no_second_turn(table):
    crab = table.character("Lamp crab")
    table.do("GM", "hide_character", character=crab, hidden=False)
    next_turn(table)
    table.do("GM", "hide_character", character=crab, hidden=True)
    table.do("GM", "set_initiative", character=crab, total=1)
    table.do("GM", "hide_character", character=crab, hidden=False)

    assert rest_of_the_round(table) == ["Isaude"]


def test_reversing_the_order_mid_round_loses_no_turn(table):
    rules = table.table.house_rules.but(first="low")
    table.arrange(lambda draft: draft.update(draft.campaign, house_rules=rules))

    assert rest_of_the_round(table) == ["Isaude", "Tobin"]


def test_a_round_stored_without_who_has_acted_carries_on(table):
    next_turn(table)
    table.arrange(lambda draft: draft.set_scene_state(running(draft).but(acted=None)))
    table.do("GM", "set_initiative", character=table.character("Tobin"), total=99)

    assert rest_of_the_round(table) == ["Isaude"]


def test_one_roll_of_initiative_has_a_limit_on_dice(table):
    table.do("GM", "end_initiative")
    table.do("GM", "define_initiative", formula="900d1")

    with pytest.raises(Refusal, match="2,500 dice"):
        table.do("GM", "roll_initiative", dice=[1] * 3600)
