"""What the game's templates reach as `page`."""

from .checks import owes_a_roll
from .creation import even_share
from .lists import lists_of, options
from .npcs import PRESETS
from .rolls import score_of, skill_levels, why_not_roll
from .targets import AVERAGE, BANDS, degrees

__all__ = [
    "AVERAGE",
    "BANDS",
    "PRESETS",
    "degrees",
    "even_share",
    "lists_of",
    "options",
    "owes_a_roll",
    "score_of",
    "skill_levels",
    "why_not_roll",
]
