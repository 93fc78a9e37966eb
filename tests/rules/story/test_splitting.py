from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.common.approval import SheetReview
from rules.engine import HOUR, Character, Prompt, Refusal, Scene
from rules.story.splitting import other_groups
from tests.rules.story.conftest import Story


def test_each_group_sees_only_its_own_scene_and_npcs(table):
    mill = table.prepare()
    table.do("GM", "add_npc", name="Miller", scene=mill)
    table.do("GM", "add_npc", name="Guide")
    table.do("GM", "move_npc", character=table.character("Guide"))

    table.split(scene=mill)

    away, home = table.view("Juniper"), table.view("Star")
    assert (away.scene_id, home.scene_id, table.view("Onlooker").scene_id) == (mill, table.home, table.home)
    assert away.get(Scene, table.home) is home.get(Scene, mill) is None
    assert away.visible(table.character("Guide")) is home.visible(table.character("Miller")) is None
    assert away.visible(table.character("Miller"))


def test_each_group_reads_only_its_own_log(table):
    table.split()

    said = table.do("Juniper", "say", text="Hush")

    assert [seat.name for seat in table.table.seats if table.heard(seat.name, said)] == ["GM", "Juniper"]


def test_each_group_has_its_own_round(table):
    table.split()

    table.do("GM", "start_action")

    assert table.view("Star").scene.state
    assert table.view("Juniper").scene.state is None


def test_someone_must_stay(table):
    with pytest.raises(Refusal, match="Someone must stay"):
        table.do("GM", "split_party", characters=list(table.ponies.values()))


def test_a_group_apart_moves_on_alone(table):
    table.do("GM", "switch_scene", scene=table.split())
    cave = table.prepare("The cave")

    opened = table.do("GM", "go_live", scene=cave)

    assert [table.view(seat).scene_id for seat in ("GM", "Juniper", "Star")] == [cave, cave, table.home]
    assert not table.heard("Star", opened)


def test_a_player_cannot_look_into_a_scene_without_a_character_there(table):
    with pytest.raises(Refusal, match="no character in that scene"):
        table.do("Star", "switch_scene", scene=table.split())


def test_a_player_in_two_scenes_hears_both_and_sees_where_they_are_waited_for(table):
    table.do("GM", "assign_character", character=table.ponies["Star"], player=table.seat("Juniper"))
    mill = table.split()
    table.do("GM", "switch_scene", scene=mill)
    wren = table.table.character(table.ponies["Juniper"])

    said = table.do("GM", "say", text="Creak")
    table.arrange(lambda t: t.add(Prompt, scene=mill, characters=(wren.id,), question=SheetReview(character=wren.who)))

    assert table.view("Juniper").scene_id == table.home
    assert table.heard("Juniper", said)
    assert other_groups(table.view("Juniper")) == ((mill, wren.name, 1),)
    assert other_groups(table.view("Star Petal")) == ()


def test_a_seat_follows_a_character_that_it_is_handed(table):
    mill = table.split()
    table.do("GM", "add_seat", name="Moss")

    table.do("GM", "assign_character", character=table.ponies["Juniper"], player=table.seat("Moss"))

    assert table.view("Moss").scene_id == mill


def test_a_character_who_retired_elsewhere_returns_to_the_gms_scene(table):
    mill = table.split()
    table.do("GM", "retire_character", character=table.ponies["Juniper"])
    table.do("GM", "rejoin", scene=mill)

    table.do("GM", "retire_character", character=table.ponies["Juniper"], retired=False)

    assert table.view("Juniper").mine


def test_a_held_group_may_chat_but_not_act(table):
    table.split(meanwhile=True)

    assert table.heard("Star Petal", table.do("Star", "say", text="We wait"))
    with pytest.raises(Refusal, match="on hold"):
        table.do("Star", "add_condition", character=table.ponies["Star"], label="Bored")
    table.do("Juniper", "add_condition", character=table.ponies["Juniper"], label="Brave")


def test_hours_that_are_wound_back_are_not_lived_again(table):
    table.count_hours()
    table.do("GM", "skip_time", hours=3)
    table.split(meanwhile=True, hours=2)

    table.do("GM", "skip_time", hours=2)
    assert table.hours("Juniper") == 3

    table.do("GM", "skip_time", hours=1)
    assert (table.hours("Juniper"), table.hours("Star")) == (4, 3)


@pytest.mark.parametrize("meet_at_home", [True, False])
def test_rejoining_brings_those_behind_up_to_the_later_clock(table, meet_at_home):
    table.count_hours()
    start, mill = table.table.scene.time, table.split()
    table.do("GM", "skip_time", hours=5)
    table.do("GM", "switch_scene", scene=table.home if meet_at_home else mill)

    table.do("GM", "rejoin", scene=mill if meet_at_home else table.home)

    assert [table.hours(seat) for seat in table.ponies] == [5, 5, 5]
    assert [scene.time for scene in table.table.scenes("live")] == [start + 5 * HOUR]
    assert len(table.view("Onlooker").party) == 3


def test_a_group_in_the_middle_of_the_action_cannot_be_called_back(table):
    mill = table.split()
    table.do("GM", "start_action")
    table.do("GM", "switch_scene", scene=mill)

    with pytest.raises(Refusal, match="End the action"):
        table.do("GM", "rejoin", scene=table.home)


def test_a_split_can_be_retconned_after_the_gm_has_looked_around(table):
    mill = table.prepare()
    before = table.rows()
    split = table.do("GM", "split_party", characters=[table.ponies["Juniper"]], scene=mill, meanwhile=True)
    table.do("GM", "switch_scene", scene=table.home)
    table.do("GM", "switch_scene", scene=mill)

    table.do("GM", "retcon", entry=split.id)

    assert table.rows() == before


def test_a_split_cannot_be_retconned_from_under_a_group_that_has_acted(table):
    split = table.do("GM", "split_party", characters=[table.ponies["Juniper"]])
    table.do("Juniper", "add_condition", character=table.ponies["Juniper"], label="Brave")

    with pytest.raises(Refusal, match="Play has gone on"):
        table.do("GM", "retcon", entry=split.id)


def test_a_seat_that_was_in_a_retconned_scene_is_not_let_back_in(table):
    table.do("GM", "assign_character", character=table.ponies["Star"], player=table.seat("Juniper"))
    mill = table.prepare()
    split = table.do("GM", "split_party", characters=[table.ponies["Juniper"]], scene=mill)
    table.do("Juniper", "switch_scene", scene=mill)
    table.do("GM", "retcon", entry=split.id)

    table.split("Star Petal", scene=mill)

    assert table.view("Juniper").scene_id == table.home


MOVES = st.tuples(
    st.sampled_from(["split_party", "meanwhile", "rejoin", "switch_scene", "skip_time", "go_live", "retcon"]),
    st.integers(0, 2),
    st.integers(0, 3),
)


@given(st.lists(MOVES, min_size=10, max_size=30))
def test_however_the_party_splits_everyone_has_a_scene_and_lives_each_hour_once(moves):
    table = Story()
    table.count_hours()
    start = table.table.scene.time
    for command, pick, hours in moves:
        view, live = table.view("GM"), table.table.scenes("live")
        scene, actions = live[(pick + hours) % len(live)], view.latest_actions(3)
        fields = {
            "split_party": {"characters": view.party[pick:][:1], "scene": scene if hours % 2 else None},
            "meanwhile": {"scene": scene, "hours": hours},
            "skip_time": {"hours": hours},
            "go_live": {"scene": table.prepare()},
            "retcon": {"entry": actions[pick % len(actions)].id if actions else 0},
        }
        with suppress(Refusal):
            table.do("GM", command, **fields.get(command, {"scene": scene}))
        for seat, pony in table.ponies.items():
            own = table.view(seat)
            (next_chime,) = table.table.effects(pony)
            assert own.mine == [own.find(Character, pony)]
            assert own.scene.status == "live"
            assert own.scene.time < next_chime.due == start + (table.hours(seat) + 1) * HOUR


def test_lifting_a_hold_lets_both_groups_play(table):
    table.split(meanwhile=True)
    table.do("GM", "switch_scene", scene=table.home)

    table.do("GM", "lift_hold")

    assert not any(scene.held for scene in table.table.scenes("live"))
    with pytest.raises(Refusal, match="not on hold"):
        table.do("GM", "lift_hold")


def test_the_story_does_not_turn_to_the_group_that_it_is_with(table):
    table.split()

    with pytest.raises(Refusal, match="you are in this one"):
        table.preview("GM", "meanwhile", scene=table.home)


def test_the_clock_is_not_wound_back_past_the_beginning(table):
    with pytest.raises(Refusal, match="before the story began"):
        table.do("GM", "meanwhile", scene=table.split(), days=1)
