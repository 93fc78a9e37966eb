"""Roleplaying is Magic. `docs/systems/roleplaying-is-magic.md` says how it plays and lists the rulings."""

from .game import RoleplayingIsMagic

system = RoleplayingIsMagic()
