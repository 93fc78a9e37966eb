"""Waking, dying and death."""

from rules.engine import MINUTE, Draft, Effect, Reader, Ref, TimedEffect, schedule, unschedule

from .sheet import Condition, Death, mark, sheet_of
from .vitals import Vitals

TIME_TO_BLEED_OUT = 30 * MINUTE


class Recurring(Effect):
    """Harm that comes each round, and makes anyone who is unconscious start to die."""


class BleedsOut(Effect):
    @property
    def label(self) -> str:
        return "Dies, unless stabilised"

    def forestalls(self, other: Effect) -> bool:
        return not getattr(other, "outlasts_death", False)

    def fall_due(self, table: Draft, timed: TimedEffect) -> None:
        die(table, timed.character, "bleeding")
        table.note(f"{table.character(timed.character).name} was not stabilised in time, and dies.", timed.character)


class ComesRound(Effect):
    @property
    def label(self) -> str:
        return "Comes round"

    def fall_due(self, table: Draft, timed: TimedEffect) -> None:
        wake(table, timed.character)


def condition_of(table: Reader, character: Ref) -> Condition:
    return sheet_of(table.character(character)).condition


def time_to_live(table: Reader, character: Ref) -> int | None:
    dying = table.effects(character, BleedsOut)
    return max(0, dying[0].due - table.scene.time) if dying else None


def is_afflicted(table: Reader, character: Ref) -> bool:
    condition = condition_of(table, character)
    return condition.bleeding is not None or condition.poisoned or bool(table.effects(character, Recurring))


def die(table: Draft, character: Ref, cause: Death) -> None:
    mark(table, character, dead=cause, unconscious=None, bleeding=None, poisoned=False)
    for timed in table.effects(character):
        if not getattr(timed.effect, "outlasts_death", False):
            table.delete(timed)


def wake(table: Draft, character: Ref) -> None:
    """Nobody wakes while they are dying."""
    if condition_of(table, character).unconscious and not table.effects(character, BleedsOut):
        mark(table, character, unconscious=None)
        unschedule(table, character, ComesRound)
        table.note(f"{table.character(character).name} comes round.", character)


def end_afflictions(table: Draft, character: Ref) -> None:
    mark(table, character, bleeding=None, poisoned=False)
    unschedule(table, character, Recurring)
    unschedule(table, character, BleedsOut)


def follow_wounds(table: Draft, character: Ref) -> None:
    """Brings the condition into step with the tracks. Effects call it too, as a skip settles only at its end."""
    body = Vitals(table, character)
    condition = body.condition
    nonlethal = {part: min(count, body.wounds.get(part, 0)) for part, count in condition.nonlethal.items()}
    mark(
        table,
        character,
        nonlethal={part: count for part, count in nonlethal.items() if count},
        spared=tuple(part for part in condition.spared if body.wounds[part] >= body.lost_at),
        splinted=tuple(part for part in condition.splinted if part in body.crippled),
    )
    if condition.unconscious and is_afflicted(table, character) and not table.effects(character, BleedsOut):
        schedule(table, character, BleedsOut(), after=TIME_TO_BLEED_OUT)
        table.note(f"{body.character.name} is dying, and must be stabilised within 30 minutes.", character)
    if table.effects(character, BleedsOut):
        unschedule(table, character, ComesRound)  # they either die, or are woken by the care that saves them
    if condition.unconscious == "pain" and not body.in_pain:
        wake(table, character)
