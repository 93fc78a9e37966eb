"""Drawn portraits: the images, and the maker that chooses one. Neither reads a campaign."""
