"""The chance of winning a challenge before either side has rolled."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from math import prod

from rules.dice import odds

from .dice import Pool, chain, exploding_die, is_bad_luck, kept

MOST_FALLS = 2_400  # of one pool: a d20, a d12 and a d10

Rank = tuple[bool, int]  # free of bad luck, and the result
Spread = dict[tuple[Rank, Rank], Fraction]  # by the rank before and after exploding


@lru_cache(16)
def _exploded(sides: int) -> dict[int, Fraction]:
    results: dict[int, Fraction] = {}
    for rolled, share in (odds(partial(chain, sides)) if sides else {(): Fraction(1)}).items():
        best = max((face for _, face in rolled), default=0)
        results[best] = results.get(best, Fraction()) + share
    return results


@lru_cache(512)
def _spread(pools: tuple[Pool, ...], target: int, always: bool) -> Spread:
    """Of a side, whose best throw counts."""
    spread: Spread = {}
    if len(pools) > 1:
        parts = _spread(pools[:1], target, always).items(), _spread(pools[1:], target, always).items()
        for ((first, last), share), ((first_too, last_too), share_too) in product(*parts):
            key = max(first, first_too), max(last, last_too)
            spread[key] = spread.get(key, Fraction()) + share * share_too
        return spread
    pool = pools[0]
    falls = Counter(
        (not is_bad_luck(faces), kept(pool, faces), exploding_die(pool, faces, target, always))
        for faces in product(*(range(1, die.sides + 1) for die in pool.dice))
    )
    for (lucky, result, sides), ways in falls.items():
        for face, share in _exploded(sides).items():
            key = (lucky, result), (lucky, max(result, face))
            spread[key] = spread.get(key, Fraction()) + share * ways / falls.total()
    return spread


def _facing(pools: tuple[Pool, ...], other: Rank, always: bool) -> Spread:
    """All targets that the same pools fall short of are alike, so they share one spread."""
    largest = (max(die.sides for die in pool.dice) for pool in pools)
    return _spread(pools, max((sides for sides in largest if sides <= other[1]), default=0) + 1, always)


@lru_cache(1_024)
def chance_to_win(ours: tuple[Pool, ...], theirs: tuple[Pool, ...], always: bool) -> Fraction | None:
    """A tie is no win. None where there are too many dice to count."""
    if any(prod(die.sides for die in pool.dice) > MOST_FALLS for pool in (*ours, *theirs)):
        return None
    won = Fraction()
    for their_first in {first for first, _ in _spread(theirs, 1, always)}:
        for (our_first, our_last), share in _facing(ours, their_first, always).items():
            answers = _facing(theirs, our_first, always).items()
            beaten = (part for (first, last), part in answers if first == their_first and last < our_last)
            won += share * sum(beaten, Fraction()) * our_last[0]
    return won
