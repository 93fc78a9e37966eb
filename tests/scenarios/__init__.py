"""A way to send each command, for the harness in `tests/live/test_every_command.py`.

    @scenario("roleplaying_is_magic", "answer_check")
    def rolls_against_a_hidden_difficulty(table):
        table.do("GM", "call_check", characters=[table.pony], difficulty=table.secret(30, 40), hidden=True)
        return Case("Juniper", prompt=table.prompt, dice=[10])

`table` is the game's sample campaign, in the database, with the methods of `Sandbox`. Dice that are not scripted
are seeded. Each scenario is played twice, and `table.secret` gives one of its two values each time.
"""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple


class Case:
    """`seat` None is the server. `insiders` may know the secret, as the GM does. `dialogs` are open meanwhile."""

    def __init__(self, seat, /, *, dice=None, insiders=(), dialogs=(), **fields):
        self.seat, self.dice, self.insiders, self.dialogs, self.fields = seat, dice, insiders, dialogs, fields


class Scenario(NamedTuple):
    game: str
    command: str
    arrange: Callable


SCENARIOS = []


def scenario(game, command):
    def register(arrange):
        SCENARIOS.append(Scenario(game, command, arrange))
        return arrange

    return register


def all_scenarios():
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return SCENARIOS
