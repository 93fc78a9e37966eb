import pytest

from rules.engine import Refusal


@pytest.mark.parametrize(
    ("award", "xp"),
    [
        ({"by": "lessons", "lessons": 1 + 2 + 1}, 4),
        ({"challenges": 5, "lessons": 2, "sessions": 2}, 2),
        ({"challenges": 3, "lessons": 3, "sessions": 3}, 3),
        ({"challenges": 4, "lessons": 2, "sessions": 1}, 3),
        ({"by": "challenges", "challenges": 6}, 6),
        ({"by": "amount", "amount": 9}, 9),
    ],
)
def test_every_character_gets_the_award(game, wren, bramble, award, xp):
    game.do("GM", "end_episode", **award)

    assert (game.sheet(wren).xp, game.sheet(bramble).xp) == (xp, xp)


def test_an_earth_pony_gets_four_for_three_lessons(game):
    pony = game.pony(race="earth_pony")

    game.do("GM", "end_episode", by="lessons", lessons=3)

    assert game.sheet(pony).xp == 4


def test_hardship_adds_one_for_the_flawed_and_deeds_up_to_two(game, wren, bramble):
    game.ability(wren, flaw=True)

    game.do("GM", "end_episode", by="amount", hardship=[wren, wren, bramble], deeds={bramble.id: 2})

    assert (game.sheet(wren).xp, game.sheet(bramble).xp) == (1, 2)


def test_sessions_are_counted_within_the_episode(game, wren):
    for command in ("start_session", "end_session", "start_session"):
        game.do("GM", command)

    game.do("GM", "end_episode", by="sessions")

    assert game.sheet(wren).xp == 2
    assert game.table.campaign.state.model_dump() == {"episode": 2, "sessions": 0, "in_session": False}


def test_sessions_do_not_overlap(game):
    with pytest.raises(Refusal, match="No session"):
        game.do("GM", "end_session")
    game.do("GM", "start_session")
    with pytest.raises(Refusal, match="already under way"):
        game.do("GM", "start_session")
