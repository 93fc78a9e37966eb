"""Roleplaying is Magic. `docs/systems/roleplaying-is-magic.md` says how it plays and lists the rulings."""

from . import amendments, assisting, creation, editing, harm, opposed, recovery, resting, tasks, turns
from .game import RoleplayingIsMagic

system = RoleplayingIsMagic()

__all__ = [
    "amendments",
    "assisting",
    "creation",
    "editing",
    "harm",
    "opposed",
    "recovery",
    "resting",
    "system",
    "tasks",
    "turns",
]
