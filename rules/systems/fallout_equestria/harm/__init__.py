"""Getting hurt, and getting better."""
