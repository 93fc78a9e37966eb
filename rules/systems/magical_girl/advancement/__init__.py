"""How a character grows."""
