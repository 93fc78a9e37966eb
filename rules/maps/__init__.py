"""Maps, with their tokens, fog, drawings and blasts. Games ask through these: see `docs/maps-for-developers.md`."""

from . import drawing, gestures, painting, pins, preparing, saved_npcs, selections, tokens
from .blasts import clear_blast
from .entities import Blast
from .measuring import Caught, blast_of, caught_in_blast, distance, map_of
from .sight import doors, hiding, settings
from .sight.lines_of_fire import is_seen_blocked, stopping_place
from .sight.obstacles import has_line_of_fire, leg_is_clear, line_is_clear

__all__ = [
    "Blast",
    "Caught",
    "blast_of",
    "caught_in_blast",
    "clear_blast",
    "distance",
    "doors",
    "drawing",
    "gestures",
    "has_line_of_fire",
    "hiding",
    "is_seen_blocked",
    "leg_is_clear",
    "line_is_clear",
    "map_of",
    "painting",
    "pins",
    "preparing",
    "saved_npcs",
    "selections",
    "settings",
    "stopping_place",
    "tokens",
]
