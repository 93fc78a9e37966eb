"""The kinds of tool, and where they come from."""
