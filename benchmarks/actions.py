"""What a table does once, timed in milliseconds."""

import time
from collections.abc import Awaitable, Callable

from rules.engine import Character
from rules.maps.measuring import map_of

from .seats import Table

Action = Callable[[Table], Awaitable[float]]


async def ping(table: Table) -> float:
    """The floor: there and back, with nothing saved."""
    start = time.perf_counter()
    await table.seats[0].send(type="ping")
    await table.seats[0].until("alive")
    return (time.perf_counter() - start) * 1000


async def harm(table: Table) -> float:
    """The GM runs each character's first track down to 1 and back up, so no two commands in a row are alike."""
    party = table.party
    lap, place = divmod(table.turn, len(party))
    track = next(iter(table.snapshot.tracks(party[place]).values()))
    by = 1 if lap // (track.current - 1) % 2 else -1
    return await table.command(0, "adjust_track", {"character": party[place].id, "track": track.key, "by": by})


def _next_player(table: Table) -> tuple[int, Character]:
    character = table.party[table.turn % len(table.party)]
    return next(place for place, each in enumerate(table.seats) if each.seat.id == character.seat), character


async def move(table: Table) -> float:
    """Each player in turn drops their token on another square of a partly fogged map."""
    sender, character = _next_player(table)
    point = {"x": 50 + table.turn * 300 % 2_900, "y": 50 + table.turn * 700 % 2_900}
    return await table.command(
        sender, "move_token", {"map": map_of(table.snapshot).id, "character": character.id, **point}
    )


async def check(table: Table) -> float:
    """Each player in turn rolls with an attribute, a Talent, a Job, a Skill, their Purpose and a tool."""
    sender, character = _next_player(table)
    sheet, tools = character.sheet, table.snapshot.tools(character)
    claim = {
        "attributes": ["body"],
        "talents": sheet.talents[:1],
        "jobs": [job.name for job in sheet.jobs],
        "skills": [skill.name for skill in sheet.skills],
        "tools": [tool.id for tool in tools if tool.kind != "item"],
        "purpose": True,
    }
    fields = {"character": character.id, "doing": "Brace the post", "against": 20, "claim": claim}
    return await table.command(sender, "loose_check", fields)
