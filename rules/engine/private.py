"""Fields that a view leaves out, wherever in a sheet, state, question or effect they are."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, cast, get_args

from .records import Record

T = TypeVar("T")


class Private:
    """`Annotated[int, Private]`, with a default. Only the GM's view holds the value; others hold the default."""


def without_private(value: T) -> T:
    """The value itself if it holds nothing private."""
    items: Any = value
    if type(value) in (tuple, list, frozenset):
        return cast("T", type(items)(map(without_private, items)))
    if type(value) is dict:
        return cast("T", {key: without_private(item) for key, item in items.items()})
    defaults, holders = _private_fields(cast("type", type(value)))
    changes = defaults
    for name in holders:
        if held := value.__dict__[name]:
            changes = changes | {name: without_private(held)}
    return cast("T", cast("Record", value).model_copy(update=changes)) if changes else value


@cache
def _private_fields(kind: type) -> tuple[dict[str, object], list[str]]:
    """The private fields with their defaults, and the other fields that can hold a record which has some."""
    defaults, holders = {}, []
    for name, field in kind.model_fields.items() if issubclass(kind, Record) else ():
        if Private in (*field.metadata, *_parts_of(field.annotation)):
            if field.is_required():
                raise TypeError(f"{kind.__name__}.{name} is private, so it needs a default")
            defaults[name] = field.get_default(call_default_factory=True)
        elif _holds_private(field.annotation, set()):
            holders.append(name)
    return defaults, holders


def _parts_of(annotation: Any) -> Iterator[Any]:
    yield annotation
    for each in get_args(annotation):
        yield from _parts_of(each)


def _holds_private(annotation: Any, visited: set[type]) -> bool:
    for part in _parts_of(annotation):
        if part is Private:
            return True
        if isinstance(part, type) and issubclass(part, Record) and part not in visited:
            visited.add(part)
            fields = part.model_fields.values()
            if any(Private in each.metadata or _holds_private(each.annotation, visited) for each in fields):
                return True
    return False
