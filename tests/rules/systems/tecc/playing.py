"""A TECC table, spoken to in the game's words."""

from rules.common.characters import add_character
from rules.systems.tecc.character.sheet import Profile
from rules.systems.tecc.house_rules.lists import STARTING_LISTS, lists_of
from tests.rules.sandbox import Sandbox


class Board(Sandbox):
    def __init__(self, **options):
        super().__init__("tecc", **options)

    @property
    def lists(self):
        return lists_of(self.table)

    def key(self, name):
        return self.lists.named(name).key if name else ""

    def keyed(self, **numbers):
        return {self.key(name.replace("_", " ")): number for name, number in numbers.items()}

    def pony(self, name="Pony", seat="Juniper", skills=None, traits=(), npc=False, hidden=False, **scores):
        attributes = {each.name: scores.get(each.name.lower(), 5) for each in STARTING_LISTS.attributes}
        sheet = Profile(attributes=attributes, skills=skills or {}, traits=traits)
        player = None if npc else self.seat(seat)
        return self.arrange(lambda table: add_character(table, name, sheet, seat=player, npc=npc, hidden=hidden))

    def tracker(self):
        return self.pony(perception=8, skills={"Urban Tracking": 3})

    def sheet(self, character):
        return self.table.character(character).sheet

    def house(self, **rules):
        self.do("GM", "edit_settings", house_rules=rules)

    def roll(self, pony, using, die, **terms):
        return self.do("Juniper", "roll_freely", character=pony, using=self.key(using), dice=[die], **terms).events[0]

    def chance(self, pony, using, **terms):
        return self.preview("Juniper", "roll_freely", character=pony, using=self.key(using), **terms).chance

    def call(self, *characters, using="", **terms):
        self.do("GM", "call_check", characters=characters, using=self.key(using), **terms)
        return self.prompt

    def answer(self, character, die, seat="GM", **choices):
        return self.do(seat, "answer_check", prompt=self.prompt, character=character, dice=[die], **choices)
