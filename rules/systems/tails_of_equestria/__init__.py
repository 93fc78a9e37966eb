"""Tails of Equestria. `docs/systems/tails-of-equestria.md` says how it plays and lists the rulings."""

from . import (
    calls,
    creation,
    editing,
    levelling,
    npcs,
    rescue,
    rest,
    scuffles,
    shop,
    story,
    talent_uses,
)
from .game import TailsOfEquestria

system = TailsOfEquestria()

__all__ = [
    "calls",
    "creation",
    "editing",
    "levelling",
    "npcs",
    "rescue",
    "rest",
    "scuffles",
    "shop",
    "story",
    "system",
    "talent_uses",
]
