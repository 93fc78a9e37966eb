import pytest

from ..playing import refused


@pytest.mark.parametrize(("face", "target"), [(50, 75), (51, 50), (96, 37)])
def test_a_helper_eases_the_roll_or_fumbling_hardens_it(table, face, target):
    pony, friend = table.pony(), table.pony()
    table.gm("roll_check", character=pony, test="STR", with_help=True)
    with refused("already waiting"):
        table.gm("roll_check", character=pony, test="STR", with_help=True)
    table.gm("help", [face], prompt=table.prompt, character=friend)
    assert table.gm("answer_check", [40], prompt=table.prompt).events[0].chance.target == target


def test_each_friend_helps_once_and_nobody_helps_themselves(table):
    pony, friend, lurker = table.pony(), table.pony(), table.pony(npc=True, hidden=True)
    table.gm("call_check", characters=[pony, pony], test="STR")
    table.gm("help", [50], prompt=table.prompt, character=friend)
    for helper, words in ((friend, "already tried"), (pony, "the one rolling"), (lurker, "Reveal")):
        with refused(words):
            table.gm("help", prompt=table.prompt, character=helper)
    assert len(table.table.prompts) == 1


def test_a_hidden_difficulty_shows_only_the_die_and_the_verdict(table):
    table.gm("call_check", characters=[table.pony()], test="PER", mfd=4, hidden=True)
    assert table.view("Juniper").prompts[0].question.mfd is None
    (seen,) = table.heard("Juniper", table.do("Juniper", "answer_check", [26], prompt=table.prompt))
    assert (seen.face, seen.verdict, seen.chance) == (26, "failure", None)


def test_a_racial_skill_needs_the_race(table):
    with refused("no Flight skill"):
        table.gm("call_check", characters=[table.pony()], test="Flight")


@pytest.mark.parametrize(("dice", "winner"), [([25, 26], 1), ([30, 35, 50, 37], 2), ([6, 5], 2), ([95, 96], 1)])
def test_the_harder_rung_wins_and_ties_are_rolled_again(table, dice, winner):
    pony, foe = table.pony(), table.pony()
    entry = table.gm("opposed_check", dice, character=pony, test="STR", opponent=foe, their_test="END")
    assert entry.events[-1].text.startswith(f"Pony {winner} wins")


def test_odds_against_an_npc_are_the_gms_alone(table):
    fields = {"character": table.pony(), "test": "STR", "opponent": table.extra(), "their_test": "STR"}
    assert [table.preview(seat, "opposed_check", **fields).odds for seat in ("GM", "Juniper")] == [0.5, None]


def test_a_player_rolls_only_their_own(table):
    with refused("not yours"):
        table.do("Star", "roll_check", character=table.pony(), test="STR")


def test_a_call_is_one_line_that_names_nobody_hidden(table):
    ponies = [table.pony(), table.pony(npc=True, hidden=True), table.pony()]
    entry = table.gm("call_check", characters=ponies, test="PER")
    heard = [each.text for each in table.view("Star").entry(entry.id).events]
    assert heard == ["The GM calls on Pony 1 and Pony 3 to roll Perception."]


def test_a_call_is_previewed_on_every_rung(table):
    [(_, chances)] = table.preview("GM", "call_check", characters=[table.pony()], test="PER")
    assert [chance.target for chance in chances] == [100, 75, 50, 37, 25, 12, 5]
