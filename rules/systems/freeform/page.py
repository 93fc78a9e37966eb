"""What the game's templates reach as `page`."""

from rules.common.prompts import is_asked

from .defining import why_not_remove
from .formulas import written
from .house_rules import house_rules
from .initiative import latecomers, order, running
from .rolling import rolls_of
from .ruleset import ruleset

__all__ = [
    "house_rules",
    "is_asked",
    "latecomers",
    "order",
    "rolls_of",
    "ruleset",
    "running",
    "why_not_remove",
    "written",
]
