"""One package a game. Each exports `system`, and is found by being here."""
