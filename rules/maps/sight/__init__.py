"""Walls, doors, light, and what the party sees past them. `docs/sight.md` describes it."""

# These import shapely and numpy. They are imported inside the functions that need them, so that a server with no
# walled map never loads either library.
LAZY = ("geometry", "outlines", "patches", "sweep")
