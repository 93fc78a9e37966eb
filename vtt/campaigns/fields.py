import json
from typing import TYPE_CHECKING, Any

from django.db import models
from pydantic_core import to_json

if TYPE_CHECKING:
    TextField = models.TextField[Any, Any]
else:
    TextField = models.TextField


class OrderedJSONField(TextField):
    """JSON kept as text. PostgreSQL's jsonb sorts keys, and would shuffle a sheet's lists of skills."""

    def from_db_value(self, value: str | None, *_: object) -> object:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: object) -> str | None:
        return None if value is None else to_json(value).decode()
