"""What the game's templates reach as `page`."""

from .defining import why_not_remove
from .formulas import written
from .house_rules import house_rules
from .initiative import latecomers, order, running
from .rolling import rolls_of
from .ruleset import ruleset

__all__ = ["house_rules", "latecomers", "order", "rolls_of", "ruleset", "running", "why_not_remove", "written"]
