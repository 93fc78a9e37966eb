"""A table of Tails of Equestria, in the game's own words."""

import pytest

from rules.common.lists import named
from rules.engine import Refusal
from rules.library.tools import wares
from rules.systems.tails_of_equestria import system
from rules.systems.tails_of_equestria.character.talents import Talent
from rules.systems.tails_of_equestria.checks.waiting import Judged
from tests.rules.sandbox import Sandbox

LISTED = {each.name: each.id for each in system.starting_library}


def refused(words):
    return pytest.raises(Refusal, match=words)


class Game(Sandbox):
    def __init__(self, *, sample=True):
        super().__init__("tails_of_equestria", sample=sample)

    def build(self, seat="Juniper", **choices):
        usual = {"name": "Fern", "kind": 3, "element": "Magic", "special": {"listed": "Fly"}, "quirks": ["Shy"]}
        self.do(seat, "build_pony", **usual | choices)
        return self.character(choices.get("name", "Fern"))

    def buy(self, character, name):
        ware = named(wares(self.table), name)
        self.do(self.player(character), "buy", character=character, ware=ware, price=ware.content.price)

    def npc(self, name="Goat", **fields):
        self.do("GM", "add_npc", name=name, **{"preset": "Townspony"} | fields)
        return self.character(name)

    def house_rule(self, **rules):
        self.do("GM", "edit_settings", house_rules=rules)

    def sheet(self, character):
        return self.table.character(character).sheet

    def change(self, character, **facts):
        self.arrange(lambda table: table.update(character, sheet=self.sheet(character).but(**facts)))

    def teach(self, character, name, die=6, **facts):
        self.change(character, talents=(*self.sheet(character).talents, Talent(name=name, die=die, **facts)))

    def set(self, character, **tracks):
        self.arrange(lambda table: [table.set_track(character, key, value) for key, value in tracks.items()])

    def stamina(self, character):
        return self.table.track(character, "stamina").current

    def tokens(self, character):
        return self.table.track(character, "tokens").current

    def bits(self, character):
        return self.table.track(character, "bits").current

    def player(self, character):
        return next((seat.name for seat in self.table.seats if seat.id == character.seat), "GM")

    def attempt(self, character, difficulty, dice, basis="body", talents=(), kit=None, **conditions):
        claim = {"talents": talents, "kit": kit}
        fields = {"basis": basis, "difficulty": difficulty, "claim": claim, "conditions": conditions}
        return self.do(self.player(character), "attempt", character=character, dice=dice, **fields)

    def roll(self, character, dice, talents=()):
        prompt = next(each for each in self.table.prompts if character.id in each.characters)
        fields = {"prompt": prompt, "character": character, "claim": {"talents": talents}}
        return self.do(self.player(character), "answer_check", dice=dice, **fields)

    def chip_in(self, character, tokens=1):
        self.do(self.player(character), "chip_in", prompt=self.prompt, character=character, tokens=tokens)

    def answer(self, command, seat="GM", **fields):
        return self.do(seat, command, prompt=self.prompt, **fields)

    @property
    def judged(self):
        return [event for entry in self.log.entries.values() for event in entry.events if isinstance(event, Judged)][-1]

    @property
    def outcome(self):
        """The first side's result and verdict."""
        return self.judged.contest.sides[0].result, self.judged.verdicts[0]

    @property
    def dice(self):
        return [die.sides for die in self.judged.contest.entrants[0].pool.dice]

    @property
    def asking(self):
        return [prompt.question.slug for prompt in self.table.prompts]
