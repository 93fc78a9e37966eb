"""Lists that a group edits, such as its attributes. A row's key outlasts a change of name."""

from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar

from rules.engine import Refusal, normalise_name


class HasName(Protocol):
    @property
    def name(self) -> str: ...


class HasKey(Protocol):
    @property
    def key(self) -> Hashable: ...


N = TypeVar("N", bound=HasName)
K = TypeVar("K", bound=HasKey)


def named(rows: Iterable[N], name: str) -> N | None:
    """In any case and spacing."""
    wanted = normalise_name(name)
    return next((row for row in rows if normalise_name(row.name) == wanted), None)


def check_name_free(rows: Iterable[N], name: str) -> None:
    if twin := named(rows, name):
        raise Refusal(f"There is already one called {twin.name}. Choose another name.")


def look_up(rows: Iterable[K], key: Hashable) -> K:
    for row in rows:
        if row.key == key:
            return row
    raise Refusal("That is no longer on the list. Choose again.")


def with_row(rows: Iterable[K], row: K) -> tuple[K, ...]:
    """In place of the one with its key, or else at the end."""
    return tuple(({old.key: old for old in rows} | {row.key: row}).values())
