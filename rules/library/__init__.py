"""A campaign's own tools, abilities, talents, diseases and NPC templates."""

from .listing import Listing, listings

__all__ = ["Listing", "listings"]
