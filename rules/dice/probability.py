"""Exact odds, from the same code that makes the deciding roll."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import prod
from typing import TypeVar

from rules.dice.limits import DiceError
from rules.dice.sources import Source

MAX_SEQUENCES = 1_000_000
MAX_SEQUENCE_DICE = 50

Outcome = TypeVar("Outcome", bound=Hashable)


def odds(decide: Callable[[Source], Outcome]) -> dict[Outcome, Fraction]:
    """The chance of each outcome, found by running `decide` on every sequence of faces it can ask for.

    Which dice it rolls may depend on earlier faces, but on nothing else that changes between runs.
    Raises DiceError when there are too many sequences, as there are for any exploding die.
    """
    faces: list[int] = []
    sizes: list[int] = []
    rolled = 0

    def source(sides: int) -> int:
        nonlocal rolled
        if rolled == len(faces):
            if rolled == MAX_SEQUENCE_DICE:
                raise DiceError(f"Exact odds cannot follow a roll past {MAX_SEQUENCE_DICE} dice.")
            faces.append(1)
            sizes.append(sides)
        elif sizes[rolled] != sides:
            raise RuntimeError("The roll asked for different dice after the same faces.")
        rolled += 1
        return faces[rolled - 1]

    # Equally likely sequences are counted together, which leaves only a few fractions to add.
    counts: defaultdict[tuple[Outcome, int], int] = defaultdict(int)
    for _ in range(MAX_SEQUENCES):
        rolled = 0
        outcome = decide(source)
        if rolled < len(faces):
            raise RuntimeError("The roll asked for fewer dice after the same faces.")
        counts[outcome, prod(sizes)] += 1
        while faces and faces[-1] == sizes[-1]:
            faces.pop()
            sizes.pop()
        if not faces:
            break
        faces[-1] += 1
    else:
        raise DiceError(f"Exact odds cannot cover more than {MAX_SEQUENCES:,} ways for the dice to fall.")

    chances: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    for (outcome, one_in), count in counts.items():
        chances[outcome] += Fraction(count, one_in)
    return dict(chances)
