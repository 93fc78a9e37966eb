"""Whatever is sent, in whatever order, the rules either refuse it or leave the table sound."""

from contextlib import suppress
from random import Random

import pytest

from rules.engine import Refusal
from rules.systems.tails_of_equestria.checks.tokens import TokensSpent
from rules.systems.tails_of_equestria.conflict.scuffles import scuffle

from .playing import Game


def moves(game, random):
    party, npcs = game.table.party, [each for each in game.table.cast if each.npc]
    pony, anyone = random.choice(party), random.choice(game.table.cast)
    sides = {"ours": random.sample(party, random.randint(1, 3)), "theirs": random.sample(npcs, random.randint(1, 2))}
    if not game.table.prompts:
        yield "attempt", {"character": anyone, "difficulty": random.randint(2, 10)}
        yield "call_challenge", sides
        yield "start_scuffle", sides | {"evenly_matched": random.random() < 0.5}
        yield "rest", {"characters": game.table.cast, "sleep": "bed", "meal": "hot"}
        yield "flee", {"character": anyone}
        if state := scuffle(game.table):
            yield "next_round", {"after": state.round}
    if random.random() < 0.2:
        yield "hardship", {"characters": [anyone], "amount": 3}
        yield "hide_character", {"character": anyone, "hidden": not anyone.hidden}
    for prompt in game.table.prompts:
        question, asked = prompt.question, {"prompt": prompt}
        yield from (("answer_check", asked | {"character": each}) for each in prompt.characters)
        yield from [("chip_in", asked | {"character": pony, "tokens": random.randint(0, 2)})] * 2
        yield from (("spend_tokens", asked | {"worth": worth}) for worth in (1, 2, 3))
        yield "accept_result", asked
        yield "break_tie", asked | {"again": True}
        if question.slug == "division":
            yield "divide_loss", asked | {"shares": {question.losers[0].id: question.amount}}
        if question.slug == "split":
            yield "split_up", asked | {"facing": {each.id: random.choice(question.few).id for each in question.many}}


@pytest.mark.parametrize("seed", range(5))
def test_tracks_stay_in_range_tokens_are_conserved_and_the_fainted_do_not_act(seed):
    game, random, spent = Game(), Random(seed), 0
    game.npc()

    for _ in range(500):
        command, fields = random.choice(list(moves(game, random)))
        fainted = {each.id for each in game.table.cast if not game.stamina(each)}
        with suppress(Refusal):
            entry = game.do("GM", command, dice=lambda sides: random.randint(1, sides), **fields)
            payers = [pledge for event in entry.events if isinstance(event, TokensSpent) for pledge in event.pledges]
            rollers = [each for event in entry.events if event.slug == "judged" for each in event.contest.entrants]
            assert fainted.isdisjoint(each.who.id for each in (*payers, *rollers))
            spent += sum(each.tokens for each in payers)
        assert sum(map(game.tokens, game.table.party)) + spent == 12
        assert all(0 <= game.stamina(each) <= each.sheet.stamina for each in game.table.cast)

    assert spent
