"""How hard a task is for someone untrained, and how well it went."""

from itertools import groupby
from typing import NamedTuple

from rules.engine import Reader, signed

from ..house_rules.settings import house_rules


class Band(NamedTuple):
    name: str
    lowest: int
    highest: int | None
    d10: int

    @property
    def span(self) -> str:
        return f"{self.lowest}+" if self.highest is None else f"{self.lowest}–{self.highest}"

    @property
    def as_penalty(self) -> int:
        return self.d10 - AVERAGE.d10


BANDS = (
    Band("Trivial", 0, 2, 1),
    Band("Nearly trivial", 3, 4, 2),
    Band("Extremely easy", 5, 6, 3),
    Band("Easy", 7, 8, 4),
    AVERAGE := Band("Average", 9, 10, 5),
    Band("Slightly difficult", 11, 12, 6),
    Band("Difficult", 13, 15, 7),
    Band("Extremely difficult", 16, 17, 8),
    Band("Outrageously difficult", 18, 19, 9),
    Band("Practically impossible", 20, None, 10),
)
DEGREES = ("Marginal", "Minor", "Major", "Extreme", "Critical")
HIGHEST_TARGET = 999


def band_of(target: int) -> Band:
    return next(band for band in BANDS if band.highest is None or target <= band.highest)


def degree_of(margin: int) -> str:
    """A degree is two points wide, and meeting the target is a success."""
    return f"{DEGREES[min(abs(margin) // 2, len(DEGREES) - 1)]} {'success' if margin >= 0 else 'failure'}"


def degrees() -> list[tuple[str, str]]:
    """Each with its margins, successes first."""
    widest = 2 * (len(DEGREES) - 1)
    margins = [*range(widest + 1), *range(-1, -widest - 1, -1)]
    spans = [(degree, [str(abs(each)) for each in span]) for degree, span in groupby(margins, degree_of)]
    return [(degree, f"by {'–'.join(span)}{'+' * (span == [str(widest)])}") for degree, span in spans]


USUAL_PENALTIES = range(6)


class Difficulty(NamedTuple):
    name: str
    number: str  # the target or the penalty, as the game writes it
    fields: dict[str, int | None]  # of a call; they replace a number that was typed


def difficulties(table: Reader, under: bool) -> list[Difficulty]:
    """For an attribute roll, which goes under, or else a skill roll."""
    if not under:
        return [Difficulty(band.name, str(band.lowest), {"band": band.d10, "target": None}) for band in BANDS]
    if house_rules(table).d10_target_as_penalty:
        return [Difficulty(band.name, _written(band.as_penalty), {"band": band.d10, "penalty": 0}) for band in BANDS]
    return [Difficulty("Penalty", _written(penalty), {"penalty": penalty}) for penalty in USUAL_PENALTIES]


def _written(penalty: int) -> str:
    return signed(penalty) if penalty else "0"
