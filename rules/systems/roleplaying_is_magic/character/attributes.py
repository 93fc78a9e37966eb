"""Three Primary Attributes, and the four Secondary ones that are made from them and kept as tracks."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

Primary = Literal["mind", "body", "heart"]
Harmable = Literal["energy", "courage", "fortitude"]
Secondary = Literal[Harmable, "willpower"]
Attribute = Literal[Primary, Secondary]

PRIMARIES: tuple[Primary, ...] = get_args(Primary)
SECONDARIES: dict[Secondary, tuple[Primary, ...]] = {
    "energy": ("mind", "body"),
    "courage": ("mind", "heart"),
    "fortitude": ("body", "heart"),
    "willpower": ("mind", "body", "heart"),
}


def _of_one_type(basis: tuple[Attribute, ...]) -> tuple[Attribute, ...]:
    if len({each in PRIMARIES for each in basis}) > 1:
        raise ValueError("A split check uses two Primary Attributes or two Secondary ones, never one of each.")
    return tuple(dict.fromkeys(basis))


Basis = Annotated[tuple[Attribute, ...], Field(max_length=2), AfterValidator(_of_one_type)]
"""What a check is based on: one attribute, or two for a split check."""
