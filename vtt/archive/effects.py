"""A game's timed effects in a character file: an illness, a bleeding wound, a potion that has yet to wear off."""

from typing import Annotated

from rules.engine import Character, Context, Draft, Effect, Reader, Record, Stored, TimedEffect
from rules.engine.entities import Count
from rules.library.marks import seconds_left
from rules.story.marks import ConditionEnds
from vtt.table.pipeline import fair_die

from .drawing import rehearsing


class KeptEffect(Record):
    seconds_left: Count
    effect: Annotated[Effect, Stored]


def kept_effects(table: Reader, character: Character) -> list[KeptEffect]:
    """A condition carries its own end."""
    return [
        KeptEffect(seconds_left=seconds_left(table, timed), effect=_alone(table, timed.effect))
        for timed in table.effects(character)
        if not isinstance(timed.effect, ConditionEnds)
    ]


def _alone(table: Reader, effect: Effect) -> Effect:
    """A helper, such as a medic, stays behind. At another table their id would be a stranger's."""
    optional = ((name, value) for name, value in effect if type(effect).model_fields[name].default is None)
    return effect.but(**{name: None for name, value in optional if type(value) is int and table.get(Character, value)})


def rehearse_effects(table: Draft, character: Character) -> None:
    """One that could not fall due would stop the scene's clock for good."""
    arrived = table.before.after(table.steps())
    for timed in table.children(TimedEffect, character.id):
        trial = Draft(arrived, Context(table.seat_id, fair_die, table.now, table.log))
        with rehearsing(f"The field “effects” of {character.name}"):
            trial.resolve(timed)
