"""Game time, in seconds. It belongs to a scene; a timed effect belongs to a character and falls due once."""

import heapq
from collections.abc import Iterable

from .draft import Draft
from .entities import TimedEffect
from .parts import Effect
from .reader import Reader, Ref, id_of

MINUTE, HOUR, DAY = 60, 3600, 86_400


def clock_face(time: int) -> str:
    day, seconds = divmod(time, DAY)
    return f"Day {day + 1}, {seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"


def duration(seconds: int) -> str:
    """ "2 days 3 hours", "29 minutes 54 seconds"."""
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count:,} {unit}{'s' * (count > 1)}")
    return " ".join(parts) or "no time"


def schedule(table: Draft, character: Ref, effect: Effect, *, after: int) -> TimedEffect:
    return table.add(TimedEffect, character=id_of(character), due=table.scene.time + after, effect=effect)


def unschedule(table: Draft, character: Ref, kind: type[Effect]) -> None:
    for timed in table.effects(character, kind):
        table.delete(timed)


def due_by(table: Reader, characters: Iterable[Ref], end: int) -> list[TimedEffect]:
    coming = [timed for character in characters for timed in table.effects(character) if timed.due <= end]
    return sorted(coming, key=lambda timed: (timed.due, timed.id))


def falling_due(table: Reader, seconds: int) -> list[TimedEffect]:
    """The effects already set to come within that long, in order."""
    return due_by(table, table.cast, table.scene.time + seconds)


def foreseen(table: Reader, seconds: int) -> list[TimedEffect]:
    """Those of `falling_due` that no earlier one calls off."""
    coming: list[TimedEffect] = []
    for timed in falling_due(table, seconds):
        if not any(each.character == timed.character and each.effect.forestalls(timed.effect) for each in coming):
            coming.append(timed)
    return coming


def pass_time(table: Draft, seconds: int) -> None:
    """Jumps from one effect to the next, so a year costs no more than what happens in it."""
    end = table.scene.time + seconds
    queue = [(timed.due, timed.id) for timed in falling_due(table, seconds)]
    while queue:
        due, id = heapq.heappop(queue)
        timed = table.get(TimedEffect, id)
        if timed is None or timed.due != due:
            continue
        table.update(table.scene, time=max(due, table.scene.time))
        table.delete(timed)
        timed.effect.fall_due(table, timed)
        for following in table.effects(timed.character):
            if following.due <= end and (following.due, following.id) not in queue:
                heapq.heappush(queue, (following.due, following.id))
    table.update(table.scene, time=end)
