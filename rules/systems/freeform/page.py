"""What the game's templates reach as `page`."""

from .defining import why_not_remove
from .formulas import written
from .initiative import is_up, latecomers, order, running
from .rolling import rolls_of
from .ruleset import customs, ruleset

__all__ = ["customs", "is_up", "latecomers", "order", "rolls_of", "ruleset", "running", "why_not_remove", "written"]
