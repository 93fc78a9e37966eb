"""Whatever anybody sends, in whatever order, the rules either refuse it or leave the table sound."""

from contextlib import suppress
from random import Random

import pytest

from rules.engine import Refusal

from .playing import TRACKS, Game

GLOW = {"aspects": ["Forge", "Light"], "ranges": ["contact"], "durations": ["temporary"]}


def moves(game, random):
    pony, other = random.choice(game.table.party), random.choice(game.table.party)
    claim = {"attributes": ["body"], "willpower": random.random() < 0.5}
    harm = random.choice(["fatigue", "intimidation", "injury"])
    yield "loose_check", {"character": pony, "claim": claim, "opponent": random.choice([None, other])}
    yield "state_task", {"character": pony, "claim": claim, "doing": "Try"}
    yield "second_wind", {"character": pony, "reason": "Friends", "focus": random.choice([None, *TRACKS])}
    yield "restore_faith", {"character": pony, "friend": other}
    yield "grant_rest", {"characters": [pony], "tracks": TRACKS}
    yield "buy_boost", {"character": pony, "boost": random.choice(["small", "large", "willpower"])}
    yield "advance", {"character": pony, "kind": "primary", "choice": "mind"}
    yield "loose_check", {"character": pony, "claim": claim | {"improvise": True, "design": GLOW}}
    yield random.choice(["start_session", "end_session", "end_episode"]), {}
    if game.round:
        yield from [("next_phase", {"leaving": game.round.phase})] * 4
    else:
        yield "start_action", {}
    if random.random() < 0.1:
        yield "end_action", {"won": random.random() < 0.5, "embodied": [pony]}
    if not game.table.prompts:
        yield from [("threaten", {"characters": [pony, other], "harm": harm, "loss": random.randint(1, 6)})] * 2
    for prompt in game.table.prompts:
        yield from (
            (name, {"prompt": prompt, "claim": claim}) for name in ("answer_check", "defend", "react", "resist")
        )
        yield from ((name, {"prompt": prompt}) for name in ("allow_task", "accept_harm", "temper_critical"))
        yield "judge_check", {"prompt": prompt, "succeeded": random.random() < 0.5}
        yield "assist", {"prompt": prompt, "character": pony}
        yield "shield", {"prompt": prompt, "friends_prompt": game.prompt}


@pytest.mark.parametrize("seed", range(5))
def test_tracks_stay_in_range_and_nobody_acts_twice_a_round(seed):
    game, random = Game(sample=True), Random(seed)

    for _ in range(400):
        command, fields = random.choice(list(moves(game, random)))
        with suppress(Refusal):
            game.do("GM", command, dice=lambda sides: random.randint(1, sides), **fields)
        tracks = [track for pony in game.table.party for track in game.table.tracks(pony).values()]
        assert all(0 <= track.current <= track.maximum for track in tracks)
        assert not game.round or len(set(game.round.acted)) == len(game.round.acted)

    assert sum(bool(entry.faces) for entry in game.log.entries.values()) > 5
