"""The difficulties that a GM calls with one press."""

from typing import NamedTuple

from rules.engine import Reader, signed

from ..house_rules.settings import house_rules
from .targets import BANDS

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
