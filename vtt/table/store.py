"""The only writer. Its SQL is made from the models, since the ORM's own saving costs more than a whole command."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import DateTimeField, Field
from pydantic_core import to_json

from rules import engine
from rules.engine import Decision, Entity
from vtt.campaigns.fields import OrderedJSONField
from vtt.campaigns.models import Campaign, Row

from .log import index_of
from .models import Entry

Arranger = Callable[[Mapping[str, Any]], list[Any]]

ADVANCE = (
    f"UPDATE {Campaign._meta.db_table} SET seq = seq + 1 WHERE id = %s AND seq = %s AND deleted IS NULL "
    f'AND NOT EXISTS (SELECT 1 FROM {Entry._meta.db_table} WHERE campaign_id = %s AND "key" = %s)'
)
SETTING_FIELDS = [
    each for each in Campaign._meta.concrete_fields if each.name in engine.Campaign.model_fields.keys() - {"id"}
]
SETTINGS = (
    f"UPDATE {Campaign._meta.db_table} SET {', '.join(f'{each.column} = %s' for each in SETTING_FIELDS)} WHERE id = %s"
)


@cache
def row_models() -> dict[type[Entity], type[Row]]:
    """Any app adds a kind of row to the table by defining its model."""
    return {model.holds: model for model in apps.get_models() if issubclass(model, Row)}


def write(cursor: CursorWrapper, campaign: int, decision: Decision, key: str | None) -> bool:
    """Inside a transaction. False, with nothing written, if the campaign has moved on or has seen the key."""
    cursor.execute(ADVANCE, [campaign, decision.entry.id - 1, campaign, key])
    if not cursor.rowcount:
        return False
    for step in decision.steps:
        if isinstance(step.new, engine.Campaign):
            values = step.new.model_dump(mode="json")
            cursor.execute(SETTINGS, [*_arranger(SETTING_FIELDS)(values), campaign])
        elif step.new:
            save(cursor, campaign, step.new)
        else:
            rows = row_models()[type(step.row)]._meta.db_table
            cursor.execute(f"DELETE FROM {rows} WHERE campaign_id = %s AND id = %s", [campaign, step.row.id])
    save(cursor, campaign, decision.entry, key)
    return True


def save(cursor: CursorWrapper, campaign: int, row: Entity, key: str | None = None) -> None:
    sql, arrange = _upsert(row_models()[type(row)])
    values = row.model_dump(mode="json")
    values["campaign_id"] = campaign
    for name in _moments(type(row)):
        values[name] = cursor.db.ops.adapt_datetimefield_value(getattr(row, name))
    if type(row) is engine.Entry:
        values |= index_of(row) | {"key": key}
    cursor.execute(sql, arrange(values))


@cache
def _moments(kind: type[Entity]) -> list[str]:
    return [field.name for field in row_models()[kind]._meta.concrete_fields if isinstance(field, DateTimeField)]


@cache
def _upsert(model: type[Row]) -> tuple[str, Arranger]:
    fields = model._meta.concrete_fields
    columns = [connection.ops.quote_name(field.attname) for field in fields]
    kept = {"campaign_id", "id", *(["key"] if model is Entry else [])}
    updates = [f"{column} = excluded.{column}" for column in columns if column.strip('"') not in kept]
    sql = (
        f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))}) "
        f"ON CONFLICT (campaign_id, id) DO {'UPDATE SET ' + ', '.join(updates) if updates else 'NOTHING'}"
    )
    return sql, _arranger(fields)


def _arranger(fields: "Sequence[Field[Any, Any]]") -> Arranger:
    layout = [(field.attname, isinstance(field, OrderedJSONField)) for field in fields]

    def arrange(values: Mapping[str, Any]) -> list[Any]:
        return [
            to_json(values[name]).decode() if is_json and values[name] is not None else values[name]
            for name, is_json in layout
        ]

    return arrange
