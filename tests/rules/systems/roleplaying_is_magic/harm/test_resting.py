import pytest

from rules.engine import Refusal

from ..playing import TRACKS


@pytest.fixture
def weary(game):
    return game.pony(energy=0, courage=1, fortitude=1, willpower=1)


@pytest.mark.parametrize(("answer", "energy"), [("allow_rest", 5), ("decline_request", 0)])
def test_a_fitting_activity_refills_its_attribute_if_the_gm_agrees(game, weary, answer, energy):
    game.act(weary, "propose_rest", track="energy", activity="A long sleep")
    assert (len(game.view("Juniper").prompts), game.view("Star").prompts) == (1, [])

    game.do("GM", answer, prompt=game.prompt)

    assert game.tracks(weary, *TRACKS) == (energy, 1, 1, 1)


def test_a_new_proposal_replaces_the_last_for_that_attribute(game, weary):
    for track, activity in (("energy", "A nap"), ("courage", "A party"), ("energy", "A spa")):
        game.act(weary, "propose_rest", track=track, activity=activity)

    assert [prompt.question.activity for prompt in game.table.prompts] == ["A party", "A spa"]


def test_a_proposal_needs_a_loss_and_an_activity(game):
    pony = game.pony(energy=1)
    with pytest.raises(Refusal, match="no Courage to recover"):
        game.act(pony, "propose_rest", track="courage", activity="A party")
    with pytest.raises(Refusal, match="Say what"):
        game.act(pony, "propose_rest", track="energy")


def test_willpower_returns_one_point_at_a_time(game, weary):
    game.do("GM", "grant_rest", characters=[weary], tracks=TRACKS)

    assert game.tracks(weary, *TRACKS) == (5, 7, 6, 2)


def test_the_gm_is_told_when_a_rest_would_do_nothing(game, wren):
    with pytest.raises(Refusal, match="has lost points"):
        game.do("GM", "grant_rest", characters=[wren], tracks=["energy"])
    with pytest.raises(Refusal, match="NPCs"):
        game.do("GM", "grant_rest", characters=[game.npc()], tracks=["energy"])


def test_an_episodes_end_refills_everything(game, weary):
    game.do("GM", "end_episode")

    assert (game.tracks(weary, *TRACKS), game.table.campaign.state.episode) == ((5, 7, 6, 9), 2)


def test_nobody_rests_during_the_action(game, weary):
    game.do("GM", "start_action")

    for command, fields in {
        "propose_rest": {"character": weary, "track": "energy", "activity": "A nap"},
        "grant_rest": {"characters": [weary], "tracks": ["energy"]},
        "end_episode": {},
    }.items():
        with pytest.raises(Refusal, match="until the action ends"):
            game.do("GM", command, **fields)
