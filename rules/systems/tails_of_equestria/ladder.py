"""The die ladder. A rung is known by the sum of its faces: 6 is a d6, 24 a d20 and a d4, 1 the rung below d4."""

from typing import Annotated

from pydantic import AfterValidator

BELOW_D4, D4, D6, D20 = 1, 4, 6, 20
DICE = (4, 6, 8, 10, 12, 20)
LADDER = (BELOW_D4, *(twenties * D20 + die for twenties in range(3) for die in DICE))


def _on_the_ladder(size: int) -> int:
    if size not in LADDER[1:]:
        raise ValueError("A die is 4, 6, 8, 10, 12 or 20. Past that, add the faces: d20+d4 is 24, and 3d20 is 60.")
    return size


Size = Annotated[int, AfterValidator(_on_the_ladder)]


def rung(size: int) -> int:
    """A d4 is the first."""
    return LADDER.index(size)


def shifted(size: int, steps: int) -> int:
    return LADDER[min(max(rung(size) + steps, 0), len(LADDER) - 1)]


def dice_of(size: int) -> tuple[int, ...]:
    twenties, rest = divmod(size, D20)
    return (D20,) * twenties + ((rest,) if rest else ())


def die_name(size: int) -> str:
    twenties, rest = divmod(size, D20)
    return "+".join(filter(None, [f"{twenties if twenties > 1 else ''}d20" * bool(twenties), f"d{rest}" * bool(rest)]))
