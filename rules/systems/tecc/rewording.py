"""Which directions in an edited post are the same checks as before."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from rules.engine import fold

from .rolls import Terms

ALIKE = 0.85  # the share of letters that two spellings of one purpose have in common
COMPARED = 60  # characters


class Direction(NamedTuple):
    words: str
    terms: Terms
    withdrawn: bool = False


def match_directions(old: Sequence[Direction], new: Sequence[Direction]) -> dict[int, int]:
    """For each position in `new` that is not a new check, its position in `old`. The surest matches go first."""
    matches: dict[int, int] = {}
    pairs = list(product(range(len(new)), range(len(old))))

    def match(now: int, was: int) -> None:
        if now not in matches and was not in matches.values():
            matches[now] = was

    for now, was in pairs:
        if new[now].words == old[was].words:
            match(now, was)
    likeness = {(now, was): _likeness(old[was].terms, new[now].terms) for now, was in pairs if now not in matches}
    for now, was in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[now, was][0] >= ALIKE:
            match(now, was)
    for now, was in sorted(pairs, key=lambda pair: not _same_roll(old[pair[1]].terms, new[pair[0]].terms)):
        in_place = all((other_now < now) == (other_was < was) for other_now, other_was in matches.items())
        if in_place and not old[was].withdrawn and _could_replace(old[was].terms, new[now].terms):
            match(now, was)
    return matches


def _likeness(old: Terms, new: Terms) -> tuple[float, bool]:
    """Of their purposes, with the roll to break a tie."""
    one, other = (fold(each.doing)[:COMPARED] for each in (old, new))
    if not one or not other:
        return float(old == new), True
    lengthened = f"{one} ".startswith(f"{other} ") or f"{other} ".startswith(f"{one} ")
    return max(SequenceMatcher(None, one, other).ratio(), ALIKE * lengthened), _same_roll(old, new)


def _same_roll(old: Terms, new: Terms) -> bool:
    return (old.using, old.target, old.penalty) == (new.using, new.target, new.penalty)


def _could_replace(old: Terms, new: Terms) -> bool:
    """With no purposes to tell them apart, either the skill or the target may have been corrected."""
    if old.doing and new.doing:
        return _same_roll(old, new)
    return old.using == new.using or (old.target is not None and old.target == new.target)
