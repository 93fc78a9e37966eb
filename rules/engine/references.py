"""Declaring that a row's field holds the ids of other rows: `seat: Annotated[int, References("seat")]`."""

from functools import cache

from .records import Record


class References:
    """An import checks a declared field, and an export leaves out a row whose target is gone.

    `kinds` are the entities that it may name; with none, any. With `may_lapse`, the row outlives its target.
    """

    def __init__(self, *kinds: str, may_lapse: bool = False) -> None:
        self.kinds, self.may_lapse = kinds, may_lapse


@cache
def references_of(kind: type[Record]) -> dict[str, References]:
    fields = kind.model_fields.items()
    return {name: each for name, field in fields for each in field.metadata if isinstance(each, References)}
