"""The dice, and a check from its call to its result."""
