"""What a group settles or defines for itself."""
