"""Running the story, alike in every game. Importing a module registers its commands."""

from . import marks, notes, pages, pictures, preparation, splitting

__all__ = ["marks", "notes", "pages", "pictures", "preparation", "splitting"]
