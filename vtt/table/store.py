"""The only writer. Its SQL is made from the models, since the ORM's own saving costs more than a whole command."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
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

from . import erasing
from .log import index_of
from .models import Entry

Arranger = Callable[[Mapping[str, Any]], list[Any]]
Statement = tuple[str, list[Any]]

ROWS_A_STATEMENT = 500
CAMPAIGNS = Campaign._meta.db_table
# A campaign that another transaction has locked counts as changed, so a shared flush never waits for one table.
UNLOCKED = f"(SELECT id FROM {CAMPAIGNS} WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED)"
ADVANCE = (
    f"UPDATE {CAMPAIGNS} SET seq = seq + 1 WHERE id = {{}} AND seq = %s AND deleted IS NULL "
    f'AND NOT EXISTS (SELECT 1 FROM {Entry._meta.db_table} WHERE campaign_id = %s AND "key" = %s)'
)
SETTING_FIELDS = [
    each for each in Campaign._meta.concrete_fields if each.name in engine.Campaign.model_fields.keys() - {"id"}
]
SETTINGS = f"UPDATE {CAMPAIGNS} SET {', '.join(f'{each.column} = %s' for each in SETTING_FIELDS)} WHERE id = %s"


@cache
def row_models() -> dict[type[Entity], type[Row]]:
    """Any app adds a kind of row to the table by defining its model."""
    return {model.holds: model for model in apps.get_models() if issubclass(model, Row)}


def statements(campaign: int, decision: Decision, key: str | None) -> list[Statement]:
    """The SQL for `write`. It is built beforehand, so that the database's lock is held only to run it."""
    made: list[Statement] = [(_advance(), [campaign, decision.entry.id - 1, campaign, key])]
    saved: dict[type[Entity], list[list[Any]]] = {}
    deleted: dict[type[Entity], list[int]] = {}
    for step in decision.steps:
        if type(step.new) is engine.Campaign:
            made.append((SETTINGS, [*_arranger(SETTING_FIELDS)(step.new.model_dump(mode="json")), campaign]))
        elif step.new:
            saved.setdefault(type(step.new), []).append(_values(campaign, step.new))
        else:
            deleted.setdefault(type(step.row), []).append(step.row.id)
    saved.setdefault(engine.Entry, []).append(_values(campaign, decision.entry, key))
    for kind, ids in deleted.items():
        delete = f"DELETE FROM {row_models()[kind]._meta.db_table} WHERE campaign_id = %s AND id IN"
        made += [(f"{delete} {_placeholders(len(some))}", [campaign, *some]) for some in _batches(ids)]
    for kind, rows in saved.items():
        made += [(_upsert(kind, len(some)), [value for row in some for value in row]) for some in _batches(rows)]
    return made + erasing.statements(campaign, decision) if decision.erases else made


def write(cursor: CursorWrapper, commit: Sequence[Statement]) -> bool:
    """Inside a transaction. False, with nothing written, if the campaign has moved on or has seen the key."""
    cursor.execute(*commit[0])
    if not cursor.rowcount:
        return False
    for statement in commit[1:]:
        cursor.execute(*statement)
    return True


def save(cursor: CursorWrapper, campaign: int, row: Entity) -> None:
    cursor.execute(*saving(campaign, row))


def saving(campaign: int, row: Entity) -> Statement:
    return _upsert(type(row), 1), _values(campaign, row)


def _values(campaign: int, row: Entity, key: str | None = None) -> list[Any]:
    values = row.model_dump(mode="json")
    values["campaign_id"] = campaign
    for name in _moments(type(row)):
        values[name] = connection.ops.adapt_datetimefield_value(getattr(row, name))
    if type(row) is engine.Entry:
        values |= index_of(row) | {"key": key}
    return _row_arranger(type(row))(values)


def _batches(rows: list[Any]) -> list[list[Any]]:
    return [rows[start : start + ROWS_A_STATEMENT] for start in range(0, len(rows), ROWS_A_STATEMENT)]


def _placeholders(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


@cache
def _advance() -> str:
    return ADVANCE.format(UNLOCKED if connection.features.has_select_for_update_skip_locked else "%s")


@cache
def _moments(kind: type[Entity]) -> list[str]:
    return [field.name for field in row_models()[kind]._meta.concrete_fields if isinstance(field, DateTimeField)]


@lru_cache(200)
def _upsert(kind: type[Entity], rows: int) -> str:
    model = row_models()[kind]
    columns = [connection.ops.quote_name(field.attname) for field in model._meta.concrete_fields]
    kept = {"campaign_id", "id", *(["key"] if model is Entry else [])}
    updates = [f"{column} = excluded.{column}" for column in columns if column.strip('"') not in kept]
    return (
        f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) "
        f"VALUES {', '.join([_placeholders(len(columns))] * rows)} "
        f"ON CONFLICT (campaign_id, id) DO {'UPDATE SET ' + ', '.join(updates) if updates else 'NOTHING'}"
    )


@cache
def _row_arranger(kind: type[Entity]) -> Arranger:
    return _arranger(row_models()[kind]._meta.concrete_fields)


def _arranger(fields: "Sequence[Field[Any, Any]]") -> Arranger:
    layout = [(field.attname, isinstance(field, OrderedJSONField)) for field in fields]

    def arrange(values: Mapping[str, Any]) -> list[Any]:
        return [
            to_json(values[name]).decode() if is_json and values[name] is not None else values[name]
            for name, is_json in layout
        ]

    return arrange
