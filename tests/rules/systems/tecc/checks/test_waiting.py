from fractions import Fraction

import pytest

from rules.engine import UNSEEN, Refusal


def statuses(table, character):
    return [status.label for status in table.table.system.statuses(table.table, character)]


@pytest.mark.parametrize(("terms", "target"), [({}, 9), ({"band": 7}, 13), ({"band": 7, "target": 0}, 0)])
def test_a_band_gives_its_lowest_target_unless_one_is_named(table, terms, target):
    assert table.call(table.pony(), **terms).question.terms.target == target


@pytest.mark.parametrize(("converts", "penalty"), [(False, 1), (True, 3)])
def test_a_band_is_only_a_label_on_a_d10_except_by_house_rule(table, converts, penalty):
    table.house(d10_target_as_penalty=converts)

    terms = table.call(table.pony(), using="Strength", band=7, penalty=1).question.terms

    assert (terms.difficulty, terms.penalty, terms.target) == ("Difficult", penalty, None)


def test_the_gm_sees_each_characters_odds_before_calling(table):
    forecasts = table.preview(
        "GM", "call_check", characters=[table.tracker()], using=table.key("Urban Tracking"), band=10
    )

    assert [(each.name, each.roll.chance.success) for each in forecasts] == [("Pony", Fraction(6, 20))]


@pytest.mark.parametrize(
    ("using", "converts", "chances"),
    [
        ("Urban Tracking", False, {"7": 95, "20": 30}),
        ("Perception", False, {"0": 80, "+3": 50}),
        ("Perception", True, {"−1": 90, "0": 80, "+5": 30}),
    ],
)
def test_the_gm_sees_the_odds_at_each_difficulty_whatever_was_typed(table, using, converts, chances):
    table.house(d10_target_as_penalty=converts)

    (forecast,) = table.preview(
        "GM", "call_check", characters=[table.tracker()], using=table.key(using), target=1, penalty=1
    )

    assert {number: forecast.at_each_difficulty[number].chance.success * 100 for number in chances} == chances


def test_a_check_waits_until_each_has_answered_once(table):
    one, other = table.pony(), table.pony("Other", "Star")
    table.call(one, other, one)

    table.answer(one, 9, "Juniper")
    assert (statuses(table, one), statuses(table, other)) == ([], ["To roll"])
    with pytest.raises(Refusal, match="not waiting for Pony"):
        table.answer(one, 9)
    table.answer(other, 9, "Star")

    assert table.table.prompts == []


def test_a_player_chooses_the_skill_only_when_the_gm_left_it_open(table):
    pony, tracking = table.tracker(), table.key("Urban Tracking")
    table.call(pony, using="Lore")
    assert table.answer(pony, 9, skill=tracking).events[0].using == "Lore"

    table.call(pony)

    assert (
        table.preview("Juniper", "answer_check", prompt=table.prompt, character=pony, skill=tracking).chance.faces[0]
        == 4
    )
    assert table.answer(pony, 9, skill=tracking).events[0].margin == 5


def test_an_attribute_cannot_answer_a_skill_check(table):
    pony = table.pony()
    table.call(pony)

    with pytest.raises(Refusal, match="no longer on the list"):
        table.answer(pony, 9, skill=table.key("Strength"))


def test_a_hidden_penalty_leaves_a_player_only_success_or_failure(table):
    pony = table.pony(strength=9)
    prompt = table.call(pony, using="Strength", penalty=4, hidden=True)
    assert table.view("Juniper").prompt(prompt.id).question.terms.penalty == 0
    assert table.preview("Juniper", "answer_check", prompt=prompt, character=pony).chance is None

    entry = table.answer(pony, 6, "Juniper")

    (mine,), (gms,) = table.heard("Juniper", entry), table.heard("GM", entry)
    assert (mine.verdict, mine.level, mine.margin) == ("Failure", 9, None)
    assert (gms.verdict, gms.level, gms.margin) == ("Marginal failure", 5, -1)


def test_an_npc_rolls_behind_the_screen(table):
    npc = table.pony(npc=True, skills={"Lore": 4})
    table.call(npc, using="Lore")

    (seen,) = table.heard("Star", table.answer(npc, 9))

    assert (seen.verdict, seen.face, seen.parts, seen.level) == ("Major success", None, (), None)


def test_a_check_for_a_hidden_npc_is_the_gms_alone(table):
    entry = table.do("GM", "call_check", characters=[table.pony(npc=True, hidden=True)])

    assert (table.heard("Star", entry), table.view("Star").prompts) == ([], [])


@pytest.mark.parametrize(
    ("seat", "command", "told"),
    [("GM", "waive_check", "Pony needs no roll: Fly."), ("Juniper", "pass_check", "Pony does not try: Fly.")],
)
def test_a_check_can_end_without_a_die(table, seat, command, told):
    pony = table.pony()

    entry = table.do(seat, command, prompt=table.call(pony, doing="Fly."), character=pony)

    assert (entry.events[0].text, table.table.prompts) == (told, [])


def test_a_call_needs_someone_with_a_sheet(table):
    table.do("GM", "add_npc", name="Voice")

    with pytest.raises(Refusal, match="Choose who rolls"):
        table.call()
    with pytest.raises(Refusal, match="Voice has no sheet"):
        table.call(table.character("Voice"))


def test_an_opposed_roll_takes_two(table):
    with pytest.raises(Refusal, match="two characters or more"):
        table.call(table.pony(), opposed=True)


def test_the_higher_margin_wins_even_when_both_fail(table):
    weak, strong = table.pony(strength=3), table.pony("Ox", "Star", strength=7)
    table.call(weak, strong, using="Strength", opposed=True)

    table.answer(weak, 6)

    assert table.answer(strong, 9).events[-1].winner.name == "Ox"


def test_conceding_hands_over_the_win(table):
    one, other = table.pony(), table.pony("Other", "Star")
    prompt = table.call(one, other, opposed=True)
    with pytest.raises(Refusal, match="cannot be waived"):
        table.do("GM", "waive_check", prompt=prompt, character=one)

    table.do("Juniper", "pass_check", prompt=prompt, character=one)

    assert table.answer(other, 1).events[-1].winner.name == "Other"


def test_the_gm_breaks_a_tie_and_a_hidden_winner_stays_unseen(table):
    pony, lurker, bystander = table.pony(), table.pony("Lurker", npc=True, hidden=True), table.pony("Third")
    table.call(pony, lurker, opposed=True)
    table.answer(pony, 9)
    table.answer(lurker, 9)
    with pytest.raises(Refusal, match="those who tied"):
        table.do("GM", "break_tie", prompt=table.prompt, winner=bystander)

    entry = table.do("GM", "break_tie", prompt=table.prompt, winner=lurker)

    assert (table.heard("Star", entry)[0].winner, table.heard("GM", entry)[0].winner.name) == (UNSEEN, "Lurker")


@pytest.fixture
def rival(table):
    """The last to roll in an opposed check."""
    one, other = table.pony(), table.pony("Other", "Star")
    table.call(one, other, opposed=True)
    table.answer(one, 10)
    return other


def winners(table, seat, entry):
    return [event.winner.name for event in table.heard(seat, entry) if event.slug == "contest_won"]


@pytest.mark.parametrize("seat", ["Star", "GM"])
def test_retiring_concedes_an_opposed_roll(table, rival, seat):
    entry = table.do(seat, "retire_character", character=rival)

    assert (winners(table, "Juniper", entry), table.table.prompts) == (["Pony"], [])


def test_going_to_another_scene_concedes_an_opposed_roll(table, rival):
    assert winners(table, "Juniper", table.do("GM", "split_party", characters=[rival], meanwhile=True)) == ["Pony"]


def test_an_opposed_roll_is_settled_in_its_own_scene_while_the_gm_is_elsewhere(table, rival):
    table.do("GM", "split_party", characters=[table.pony("Scout", "Star Petal")], meanwhile=True)

    entry = table.do("GM", "retire_character", character=rival)

    assert (winners(table, "Juniper", entry), winners(table, "Star Petal", entry)) == (["Pony"], [])


def test_an_opposed_roll_that_the_gm_sets_aside_has_no_winner(table, rival):
    assert winners(table, "GM", table.do("GM", "cancel_prompt", prompt=table.prompt)) == []
