"""The games, as pure functions of a table: no ORM, no I/O, no clock, no global random."""
