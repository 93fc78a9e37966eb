"""What the game's templates reach as `page`."""

from .checks import owes_a_roll
from .creation import even_share
from .difficulties import difficulties
from .lists import lists_of, options
from .rolls import score_of, skill_levels, why_not_roll
from .targets import BANDS, degrees

__all__ = [
    "BANDS",
    "degrees",
    "difficulties",
    "even_share",
    "lists_of",
    "options",
    "owes_a_roll",
    "score_of",
    "skill_levels",
    "why_not_roll",
]
