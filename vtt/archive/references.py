"""How rows name each other. A field is known by its name, so a new kind of row needs nothing here."""

from collections.abc import Iterator, Mapping

from rules.engine import Character, Entity, Entry, Scene, Seat, Tool
from rules.engine.entities import ENTITIES

ALIASES = {"characters": "character", "author": "seat", "shown_in": "scene"}


def _kind_named_by(row: Entity, field: str) -> type[Entity] | tuple[type[Entity], ...] | None:
    if field == "owner":
        return (Character, Scene) if isinstance(row, Tool) else Entity
    return None if field == Entry.entity else ENTITIES.get(ALIASES.get(field, field))


def broken_references(row: Entity, rows: Mapping[int, Entity]) -> Iterator[tuple[str, int]]:
    for field, value in row:
        if kind := _kind_named_by(row, field):
            for id in value if isinstance(value, tuple) else (value,):
                if (
                    type(id) is int
                    and not isinstance(rows.get(id), kind)
                    and (id in rows or not _may_lapse(row, field))
                ):
                    yield field, id


def _may_lapse(row: Entity, field: str) -> bool:
    """Play can delete the scene that a row was last in, and a retcon what an optional field names."""
    if isinstance(row, Character) and not (row.npc or row.retired):
        return False
    return field != "owner" and _kind_named_by(row, field) is not Seat and type(row).model_fields[field].default is None


def without_orphans(rows: list[Entity]) -> list[Entity]:
    """A retcon that takes back an NPC leaves whatever was given to it since, where nothing can reach it."""
    kept = {row.id: row for row in rows}
    while orphans := [id for id, row in kept.items() if id and any(broken_references(row, kept))]:
        for id in orphans:
            del kept[id]
    return list(kept.values())
