"""Fights: their order, and what can be done in a turn."""
