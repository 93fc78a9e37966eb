"""The characters that the GM ticks in a dialog."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.engine import Character, Draft

MOST_CHOSEN = 50
Chosen = Annotated[tuple[int, ...], Field(min_length=1, max_length=MOST_CHOSEN)]


def targets(table: Draft, ids: Iterable[int]) -> list[Character]:
    """Once each, as `table.target` finds them."""
    return [table.target(id) for id in dict.fromkeys(ids)]
