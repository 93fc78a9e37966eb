"""Maps, with their tokens, fog, drawings and blasts. What a game may ask of them is here: see `docs/maps.md`."""

from . import drawing, gestures, painting, pins, preparing, saved_npcs, selections, sight, tokens
from .blasts import clear_blast
from .entities import Blast
from .measuring import Caught, blast_of, caught_in_blast, distance, map_of

__all__ = [
    "Blast",
    "Caught",
    "blast_of",
    "caught_in_blast",
    "clear_blast",
    "distance",
    "drawing",
    "gestures",
    "map_of",
    "painting",
    "pins",
    "preparing",
    "saved_npcs",
    "selections",
    "sight",
    "tokens",
]
