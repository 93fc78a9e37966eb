"""A table of Fallout: Equestria in the game's own words."""

import pytest

from rules.common.characters import add_character
from rules.engine import Refusal
from rules.systems.fallout_equestria.character.sheet import Wastelander
from rules.systems.fallout_equestria.character.special import ATTRIBUTES, skills_of
from rules.systems.fallout_equestria.character.vitals import Vitals
from rules.systems.fallout_equestria.conflict.state import fight_in
from rules.systems.fallout_equestria.gear.catalogue import Stock, equip, give
from tests.rules.sandbox import Sandbox


def refused(words):
    return pytest.raises(Refusal, match=words)


class Wasteland(Sandbox):
    def __init__(self, **options):
        super().__init__("fallout_equestria", **options)

    def pony(self, *gear, race="earth_pony", ranks=None, npc=False, hidden=False, **facts):
        """Juniper's, with every attribute 5 and every rank 50 unless told otherwise."""
        special = {key: facts.pop(key, 5) for key in ATTRIBUTES}
        sheet = Wastelander(
            race=race, special=special, ranks=dict.fromkeys(skills_of(race), 50) | (ranks or {}), **facts
        )

        def write(table):
            seat = None if npc else self.seat("Juniper")
            pony = add_character(table, f"Pony {len(table.cast) + 1}", sheet, seat=seat, npc=npc, hidden=hidden)
            for each in gear:
                equip(table, pony, each) if isinstance(each, str) else give(table, pony, Stock("Custom", each))
            return pony

        return self.arrange(write)

    def extra(self):
        self.gm("add_npc", name="Passer-by")
        return self.character("Passer-by")

    def gm(self, command, dice=(), **fields):
        return self.do("GM", command, dice, **fields)

    def __getitem__(self, pony):
        return Vitals(self.table, pony)

    def tool(self, pony, place=0):
        return self.table.tools(pony)[place]

    def wounds(self, pony):
        return {part: count for part, count in self[pony].wounds.items() if count}

    def badges(self, pony, seat="GM"):
        return [status.label for status in self.table.system.statuses(self.view(seat), pony)]

    def house(self, **rules):
        self.gm("edit_settings", house_rules=rules)

    def harm(self, pony, wounds, *parts, **fields):
        return self.gm("harm", characters=[pony], wounds=wounds, parts=parts or ["torso"], **fields)

    def afflict(self, pony, affliction, **fields):
        return self.gm("afflict", characters=[pony], affliction=affliction, **fields)

    def override(self, pony, **tracks):
        return self.gm("override", character=pony, numbers={f"tracks/{part}": count for part, count in tracks.items()})

    def skip(self, **span):
        return self.gm("skip_time", **span)

    def fight(self):
        """In the order that they were made."""
        self.gm("start_fight", [10 * place for place, _ in enumerate(self.table.cast, 3)])

    def next_round(self, dice=()):
        return self.gm("next_round", dice, leaving=fight_in(self.table).round)

    def attack(self, pony, target, dice=(), **fields):
        return self.gm("attack", dice, character=pony, target=target, weapon=self.tool(pony), **fields)

    def aiming(self, pony, target, **fields):
        return self.preview("GM", "attack", character=pony, target=target, weapon=self.tool(pony), **fields).chance

    def deed(self, pony, deed, dice=()):
        return self.gm("manoeuvre", dice, character=pony, deed=deed)

    def treat(self, medic, patient, care, dice=(), **fields):
        return self.gm("treat", dice, character=medic, patient=patient, care=care, **fields)

    def due_in(self, pony, kind):
        return [timed.due - self.table.scene.time for timed in self.table.effects(pony, kind)]
