"""Totals that explain themselves."""

from collections.abc import Iterable

from .records import Record


class Modifier(Record):
    label: str
    value: int
    beaten: bool = False  # it lost to a better one, and stays listed, struck out


def best_of(rivals: Iterable[Modifier]) -> list[Modifier]:
    """Modifiers that do not stack: the highest counts, the first of them on a tie."""
    ranked = sorted(rivals, key=lambda each: -each.value)
    return [*ranked[:1], *(each.but(beaten=True) for each in ranked[1:])]


def total_of(parts: Iterable[Modifier]) -> int:
    return sum(part.value for part in parts if not part.beaten)
