"""Checking the fields that rows declare as `References`. A field that declares nothing is only a number."""

from collections.abc import Iterator, Mapping

from rules.engine import Character, Entity
from rules.engine.references import references_of


def broken_references(row: Entity, rows: Mapping[int, Entity]) -> Iterator[tuple[str, int]]:
    in_play = isinstance(row, Character) and not (row.npc or row.retired)  # and so needs a scene to be in
    for field, reference in references_of(type(row)).items():
        value = getattr(row, field)
        for id in value if isinstance(value, tuple) else () if value is None else (value,):
            if id in rows:
                if reference.kinds and rows[id].entity not in reference.kinds:
                    yield field, id
            elif in_play or not reference.may_lapse:
                yield field, id


def without_orphans(rows: list[Entity]) -> list[Entity]:
    """A retcon that takes back an NPC leaves whatever was given to it since, where nothing can reach it."""
    kept = {row.id: row for row in rows}
    while orphans := [id for id, row in kept.items() if id and any(broken_references(row, kept))]:
        for id in orphans:
            del kept[id]
    return list(kept.values())
