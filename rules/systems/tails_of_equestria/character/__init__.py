"""The sheet, and making and changing a character."""
