"""Plain versions of hard sentences."""
