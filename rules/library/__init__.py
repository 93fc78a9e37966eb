"""A campaign's own tools, abilities, talents, diseases and NPC templates."""

from .listing import Listing, chosen_from, listings, on_offer
from .seeding import Seed, numbered
from .tools import ListedTool

__all__ = ["ListedTool", "Listing", "Seed", "chosen_from", "listings", "numbered", "on_offer"]
