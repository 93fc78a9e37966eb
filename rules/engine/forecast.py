"""The preview of any command that moves a clock, made by a dry run of that command."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .clock import clock_of
from .draft import Draft
from .dry_run import DryRun, Faces
from .entities import Character, TimedEffect
from .system import Status
from .view import View


class Due(NamedTuple):
    """An effect that will fall due, with its repeats."""

    character: int
    label: str
    first: int
    times: int


class Outcome(NamedTuple):
    """The badges that a character will gain. If dice are rolled, `statuses` is with every die at its lowest."""

    character: int
    after: int  # seconds until the last of their effects
    statuses: tuple[Status, ...]
    rolled: bool = False
    on_high_dice: tuple[Status, ...] = ()


class Forecast(NamedTuple):
    time: int | None  # where the clock ends, if it moves for anyone
    due: list[Due]  # in order; for each character, only as far as the first that rolls dice
    outcomes: list[Outcome]  # the party's first
    postponed: list[TimedEffect]  # those that keep their date while the clock goes back


def forecast(table: View, decide: Callable[[Draft], None]) -> Forecast:
    """It refuses what the command would."""

    def run(faces: Faces) -> DryRun:
        dry = DryRun(table, faces, seat=table.seat_id)
        decide(dry)
        return dry

    low = run("lowest")
    high = run("highest") if low.rolling else low
    latest = {timed.character: timed.due for timed in low.resolved}
    characters = sorted(map(low.before.character, latest), key=lambda each: (each.npc, each.id))
    outcomes = [_outcome(table, low, high, each, latest[each.id]) for each in characters]
    return Forecast(
        _end(table, low),
        _due(low),
        [each for each in outcomes if each.statuses or each.rolled],
        list(_postponed(table, low)),
    )


def _end(table: View, dry: DryRun) -> int | None:
    for scene in dry.scenes("live"):
        for character in dry.cast_of(scene):
            if not character.npc and scene.time != clock_of(dry.before, dry.before.character(character)):
                return scene.time
    return dry.scene.time if dry.scene.time != table.scene.time else None


def _due(dry: DryRun) -> list[Due]:
    lines: dict[tuple[int, str], Due] = {}
    uncertain: set[int] = set()
    for timed in dry.resolved:
        if timed.character not in uncertain:
            key = timed.character, timed.effect.label
            line = lines.get(key) or Due(*key, timed.due, 0)
            lines[key] = line._replace(times=line.times + 1)
        if timed.character in dry.rolling and dry.rolling[timed.character][0] is timed:
            uncertain.add(timed.character)
    return list(lines.values())


def _outcome(table: View, low: DryRun, high: DryRun, character: Character, time: int) -> Outcome:
    id, after = character.id, max(0, time - clock_of(low.before, character))
    if id in low.abandoned or id in high.abandoned:
        return Outcome(id, after, (), rolled=True)
    had = table.system.statuses(table, character)

    def gained(dry: DryRun) -> tuple[Status, ...]:
        return tuple(each for each in table.system.statuses(dry, dry.character(id)) if each not in had)

    rolled = id in low.rolling
    return Outcome(id, after, gained(low), rolled, gained(high) if rolled else ())


def _postponed(table: View, dry: DryRun) -> Iterator[TimedEffect]:
    for scene in dry.scenes("live"):
        for character in dry.cast_of(scene):
            if scene.time < clock_of(dry.before, dry.before.character(character)):
                yield from (timed for timed in dry.effects(character) if timed == table.get(TimedEffect, timed.id))
