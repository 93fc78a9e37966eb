"""Scenes in play, pages, notes, pictures and marks: their rows and addresses. The rules are in `rules.story`."""
