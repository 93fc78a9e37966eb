"""What is typed at the table: speech, narration, whispers and loose rolls, and later edits to them."""
