"""Running the story, alike in every game. Importing a module registers its commands."""

from . import deleting, marks, notes, pages, passages, pictures, preparation, splitting

__all__ = ["deleting", "marks", "notes", "pages", "passages", "pictures", "preparation", "splitting"]
