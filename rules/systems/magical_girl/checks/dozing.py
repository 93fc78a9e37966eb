"""Staying awake in class."""

from rules.common.refusing import refuse_if
from rules.common.telling import note_sheet_readers
from rules.engine import Character, Command, Draft, Reader, derived

from ..harm.tracks import DROWSY_AT
from .called import Call
from .dice import Roll
from .rolls import Terms


class Drowsiness(Call):
    def terms(self, table: Reader) -> Terms:
        return Terms(doing="Stay awake in class", using="Fitness", is_action=False)

    def resolve(self, table: Draft, character: Character, roll: Roll) -> None:
        note_sheet_readers(
            table, character, f"{character.name} {'stays awake' if roll.succeeded else 'dozes off'} in class."
        )


def _drowsy(table: Reader) -> list[Character]:
    asked = {call.who.id for _, call in table.questions(Drowsiness)}
    return [each for each in table.party if each.id not in asked and table.track(each, "stamina").current <= DROWSY_AT]


@derived
def why_not_hold_class(table: Reader) -> str | None:
    if _drowsy(table):
        return None
    if table.questions(Drowsiness):
        return "Everyone who is drowsy has been asked to roll."
    return f"Nobody is tired enough to doze off: that takes {DROWSY_AT} Stamina or less."


class HoldClass(Command):
    def decide(self, table: Draft) -> None:
        refuse_if(why_not_hold_class(table))
        table.note("The lesson drones on.")
        for character in _drowsy(table):
            table.ask(Drowsiness(who=character.who), character)
