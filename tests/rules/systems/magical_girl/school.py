"""A table of the magical-girl game, with short ways to set a stage."""

from rules.common.characters import add_character
from rules.common.lists import named
from rules.engine import Refusal
from rules.engine.alarms import Alarm, RingAlarm
from rules.systems.magical_girl.character.creation import new_sheet
from rules.systems.magical_girl.character.sheet import ATTRIBUTES, Attributes
from rules.systems.magical_girl.checks.rolls import Checked
from rules.systems.magical_girl.harm.illness import sickness_penalties
from tests.rules.sandbox import Sandbox


class School(Sandbox):
    def __init__(self, **options):
        super().__init__("magical_girl", **options)

    def girl(self, name="Noor", *, magical=True, npc=False, hidden=False, stamina=None, **facts):
        """Juniper plays her, and every attribute is 5 unless given."""
        attributes = Attributes(**{key: facts.pop(key, 5) for key in ATTRIBUTES})
        seat = None if npc else self.seat("Juniper")
        sheet = new_sheet(self.table, attributes, magical=magical, **facts)
        girl = self.arrange(lambda table: add_character(table, name, sheet, seat=seat, npc=npc, hidden=hidden))
        if stamina is not None:
            self.set(girl, "stamina", stamina)
        return girl

    def set(self, girl, track, value):
        self.arrange(lambda table: table.set_track(girl, track, value))

    def house(self, **rules):
        self.do("GM", "edit_settings", house_rules=rules)

    def sheet(self, girl):
        return self.table.character(girl).sheet

    def ability(self, girl, name):
        return named(self.sheet(girl).abilities, name)

    def left(self, girl, track="hp_human"):
        return self.table.track(girl, track).current

    def stamina(self, girl):
        track = self.table.track(girl, "stamina")
        return track.current, track.maximum

    def penalty(self, girl):
        return sum(part.value for part in sickness_penalties(self.table, girl))

    def badges(self, girl):
        return [status.label for status in self.table.system.statuses(self.table, girl)]

    def check(self, girl, using, *dice, modifier=0, **claim):
        entry = self.do(
            "Juniper", "check", character=girl, modifier=modifier, claim={"using": using, **claim}, dice=dice
        )
        return Checked.of(entry.events[0])

    def answer(self, *dice, **claim):
        return self.do("Juniper", "answer_check", prompt=self.prompt, claim=claim, dice=dice)

    def expose(self, girl, virulence, face, disease="Flu", precautions=0, **claim):
        outbreak = {"disease": disease, "virulence": virulence, "precautions": {girl.id: precautions}}
        self.do("GM", "start_outbreak", characters=[girl], **outbreak)
        return self.answer(face, **claim).events

    def skip(self, dice=(), **span):
        return self.do("GM", "skip_time", dice=dice, **span)

    def refusal(self, seat, command, /, **fields):
        try:
            self.do(seat, command, **fields)
        except Refusal as refusal:
            return str(refusal)
        raise AssertionError(f"{command} was allowed")

    @property
    def alarm(self):
        (alarm,) = self.table.children(Alarm, None)
        return alarm

    def ring(self, *dice):
        return self.run(None, RingAlarm(alarm=self.alarm.id), dice)
