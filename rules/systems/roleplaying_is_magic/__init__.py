"""Roleplaying is Magic. `docs/systems/roleplaying-is-magic.md` says how it plays and lists the rulings."""

from . import (
    advancing,
    ageing,
    amendments,
    assisting,
    creation,
    editing,
    episodes,
    experience,
    harm,
    npcs,
    opposed,
    recovery,
    resting,
    tasks,
    turns,
)
from .game import RoleplayingIsMagic

system = RoleplayingIsMagic()

__all__ = [
    "advancing",
    "ageing",
    "amendments",
    "assisting",
    "creation",
    "editing",
    "episodes",
    "experience",
    "harm",
    "npcs",
    "opposed",
    "recovery",
    "resting",
    "system",
    "tasks",
    "turns",
]
