"""Sets of entry numbers, held as the bits of an integer: `&` and `|` over a whole log take microseconds."""

from collections.abc import Iterator
from itertools import islice


def before(numbers: int, limit: int) -> int:
    return numbers if limit >= numbers.bit_length() else numbers & ((1 << max(limit, 0)) - 1)


def starting(numbers: int, start: int) -> int:
    return numbers ^ before(numbers, start)


def ascending(numbers: int) -> Iterator[int]:
    passed = 0
    while numbers:
        step = (numbers & -numbers).bit_length()
        passed += step
        numbers >>= step
        yield passed - 1


def first(numbers: int, count: int) -> list[int]:
    return list(islice(ascending(numbers), count))


def last(numbers: int, count: int) -> list[int]:
    """Oldest first."""
    found: list[int] = []
    while numbers and len(found) < count:
        found.append(numbers.bit_length() - 1)
        numbers ^= 1 << found[-1]
    return found[::-1]
