"""Running the story, alike in every game."""
