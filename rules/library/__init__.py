"""A campaign's own tools, abilities, talents, diseases and NPC templates. Importing it registers its commands."""

from . import giving, importing, writing
from .listing import Listing, listings

__all__ = ["Listing", "giving", "importing", "listings", "writing"]
